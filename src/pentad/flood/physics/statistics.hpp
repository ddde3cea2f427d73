// Running statistics. A step that leaves a dry cell unchanged leaves all of them unchanged, bit
// for bit, so dry tiles can be skipped.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "pentad/flood/physics/cell.hpp"

namespace pentad::flood {

constexpr std::uint32_t bit(Quantity quantity) { return 1U << int(quantity); }

constexpr std::uint32_t bits(Quantity first, Quantity last) { return 2 * bit(last) - bit(first); }

constexpr int peak_planes(std::uint32_t kept) {
  return std::popcount(kept & bits(Quantity::max_depth, Quantity::arrival_time));
}

constexpr int sum_planes(std::uint32_t kept) { return std::popcount(kept) - peak_planes(kept); }

/// The statistics of one window: a plane for each that is kept, in the order of Quantity.
///
/// - Times are counted from the start of the run. Arrival time is negated, which makes it a
/// maximum.
/// - Mean depth is summed by parts: it holds the changes of depth, weighted by when they happened.
template <class T> struct Window {
  std::uint32_t kept;
  T* peaks;
  double* sums;
  /// When the means were last restarted.
  double opened;
  T wet_threshold;
  T film_depth;

  [[nodiscard]] PENTAD_INLINE bool keeps(Quantity quantity) const { return kept & bit(quantity); }
};

/// One step's place in time, for one window.
template <class T> struct Moment {
  T dt;
  /// From the start of the run to the end of the step.
  T elapsed;
  /// From the opening of the window to the start of the step.
  T age;
};

template <class V> struct Motion {
  V speed, discharge, momentum_flux;
};

template <class V> PENTAD_INLINE Motion<V> motion(V depth, V u, V v) {
  const V speed = norm(u, v);
  return {speed, depth * speed, depth * speed * speed};
}

/// Adds the state at the end of a step to the statistics of the cell at `offset`.
template <class V, class T = Scalar<V>>
PENTAD_INLINE void sample(const Window<T>& window, const Moment<T>& moment, std::size_t offset,
                          std::size_t plane_size, V old_depth, const Cell<V>& cell) {
  using enum Quantity;
  const V zero(0);
  const Motion<V> flow = motion(cell.depth, cell.u, cell.v);
  const auto flooded = cell.depth > V(window.wet_threshold);
  const auto above_film = cell.depth > V(window.film_depth);

  T* peak = window.peaks + offset;
  if (window.keeps(peak_time)) {
    const V highest = load<V>(peak);
    store(peak, max(highest, cell.depth));
    keep_max(peak + plane_size, select(cell.depth > highest, V(moment.elapsed),
                                       V(-std::numeric_limits<T>::infinity())));
    peak += 2 * plane_size;
  }
  const auto raise = [&](Quantity quantity, V value) {
    if (!window.keeps(quantity)) return;
    keep_max(peak, value);
    peak += plane_size;
  };
  if (!window.keeps(peak_time)) raise(max_depth, cell.depth);
  raise(max_u, select(above_film, cell.u, zero));
  raise(max_v, select(above_film, cell.v, zero));
  raise(max_speed, select(above_film, flow.speed, zero));
  raise(max_discharge, flow.discharge);
  raise(max_momentum_flux, flow.momentum_flux);
  raise(arrival_time, select(flooded, V(-moment.elapsed), V(-std::numeric_limits<T>::infinity())));

  double* sum = window.sums + offset;
  const auto add = [&](Quantity quantity, V value) {
    if (!window.keeps(quantity)) return;
    add_to(sum, value);
    sum += plane_size;
  };
  const V dt(moment.dt);
  add(wet_duration, select(flooded, dt, zero));
  if ((window.kept & bits(mean_depth, mean_momentum_flux)) == 0) return;
  add(mean_depth, V(moment.age) * (cell.depth - old_depth));
  add(mean_u, dt * cell.u);
  add(mean_v, dt * cell.v);
  add(mean_speed, dt * flow.speed);
  add(mean_discharge, dt * flow.discharge);
  add(mean_momentum_flux, dt * flow.momentum_flux);
}

}  // namespace pentad::flood
