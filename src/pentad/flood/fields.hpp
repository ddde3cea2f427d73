#pragma once

#include <cstddef>

#include "pentad/flood/block_index.hpp"
#include "pentad/flood/clock.hpp"
#include "pentad/flood/physics/statistics.hpp"

namespace pentad::flood {

/// A view of a simulation's memory on its device.
template <class T> struct Fields {
  static constexpr bool has_remainder = sizeof(T) == 4;

  BlockIndex index;
  std::size_t plane_size;
  /// Two copies of the planes of depth, u and v. A step reads one and writes the other.
  T* states;
  T* bed;
  /// What rounding has left out of the depth, if has_remainder.
  T* remainder;
  /// Null without a map.
  T* roughness_map;
  /// The depth that rivers add in this step; null without rivers.
  T* inflow;
  Window<T>* windows;
  int window_count;
  Clock* clock;
  Constants<T> constants;

  [[nodiscard]] PENTAD_INLINE T* state(int copy) const { return states + 3 * plane_size * copy; }

  template <class V = T> [[nodiscard]] PENTAD_INLINE Cell<V> cell(const T* state, Offset at) const {
    return {load<V>(state + at), load<V>(state + plane_size + at),
            load<V>(state + 2 * plane_size + at), load<V>(bed + at)};
  }
  template <class V = T> [[nodiscard]] PENTAD_INLINE V roughness(Offset at) const {
    return roughness_map != nullptr ? load<V>(roughness_map + at) : V(constants.roughness);
  }

  [[nodiscard]] PENTAD_INLINE Step<T> step() const {
    return {T(clock->dt), T(clock->dt_over_dx), T(clock->dx_over_dt)};
  }
  [[nodiscard]] PENTAD_INLINE Moment<T> moment(const Window<T>& window) const {
    return {T(clock->dt), T(clock->time - clock->start), T(clock->step_start - window.opened)};
  }
};

}  // namespace pentad::flood
