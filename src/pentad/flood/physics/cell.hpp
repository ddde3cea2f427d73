// The values that the physics works on. V is float or double, or Lanes of either.
//
// Every formula gives the same bits when the grid is mirrored or turned, so sums are grouped by
// axis and some products are left unfused. Levels appear only as differences, so that float
// keeps a thin film on high ground.
#pragma once

#include "pentad/core/scalar.hpp"
#include "pentad/flood/quantities.hpp"

namespace pentad::flood {

/// A cell outside the domain has a `bed` that encodes its boundary type. Before a step, its other
/// values are the boundary's; after it, its `depth` is the water that left the domain through it.
template <class V> struct Cell {
  V depth, u, v, bed;
};

/// The cell as seen along y, so that u is the velocity along the axis.
template <class V> PENTAD_INLINE Cell<V> turned(const Cell<V>& cell) {
  return {cell.depth, cell.v, cell.u, cell.bed};
}

inline constexpr double highest_bed = 0x1p39;

constexpr double outside_bed(BoundaryType type) { return 2 * highest_bed * (1 + int(type)); }

template <class V> PENTAD_INLINE auto is_outside(V bed) { return bed > V(highest_bed); }

template <class V> PENTAD_INLINE auto is_boundary(V bed, BoundaryType type) {
  return bed == V(outside_bed(type));
}

template <class T> struct Constants {
  T gravity;
  T root_gravity;
  T dry_depth;
  T half_theta;
  T half_over_theta;
  T roughness;
  T speed_cap;
  FrictionLaw friction;
  bool caps_speed;
};

template <class T> struct Step {
  T dt;
  T dt_over_dx;
  T dx_over_dt;
};

template <class V> PENTAD_INLINE V norm(V u, V v) { return sqrt(u * u + v * v); }

}  // namespace pentad::flood
