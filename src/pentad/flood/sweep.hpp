// One step of the flow over all tiles. Only the order of traversal differs between devices.
#pragma once

#include <memory>

#include "pentad/core/box.hpp"
#include "pentad/flood/fields.hpp"
#include "pentad/flood/tiles.hpp"

namespace pentad::flood {

template <Device D, class T> struct Sweep;

template <class T> struct Sweep<Device::cpu, T> {
  static TileShape tile_shape(const Box& owned);
  static void run(const Fields<T>& fields, const Tiles& tiles);
};

template <class T> struct Sweep<Device::gpu, T> {
  static TileShape tile_shape(const Box& owned);
  static void run(const Fields<T>& fields, const Tiles& tiles);
};

/// Calls visit(position, member) for each member of a Cell, Side, Interior, Flux or the like.
template <class S, class Visit> PENTAD_INLINE void for_each_member(S& group, Visit visit) {
  if constexpr (requires { group.allowance; }) {
    auto& [a, b, c, d, e] = group;
    visit(0, a), visit(1, b), visit(2, c), visit(3, d), visit(4, e);
  } else {
    auto& [a, b, c, d] = group;
    visit(0, a), visit(1, b), visit(2, c), visit(3, d);
  }
}

}  // namespace pentad::flood
