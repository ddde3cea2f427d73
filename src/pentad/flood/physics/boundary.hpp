// What lies beyond a face of the domain.
#pragma once

#include "pentad/flood/physics/predictor.hpp"

namespace pentad::flood {

/// What an open boundary allows in one step. Velocities count outwards.
///
/// A plain copy of the inner cell lets inflow feed itself over an uneven bed, and dams a river. So
/// water may leave only from above its resting level and enter only below it, and a river is
/// drawn on by the slope that it would have had.
template <class T> struct Opening {
  T drop, lowest_velocity, highest_velocity;
};

/// The water beside an open boundary when the run began.
template <class T> struct Rest {
  T level, lowest_velocity, highest_velocity;
};

/// For one inner cell, whose `u` counts outwards. `fall` is the terrain's, per cell, towards the
/// boundary, and `low_level` is the level down to which water may drain.
template <class T>
PENTAD_INLINE Opening<T> opening(const Constants<T>& constants, const Cell<T>& inner, T roughness,
                                 T fall, T dx, const Rest<T>& rest, T low_level) {
  const auto wave = [&](T depth) { return constants.root_gravity * sqrt(max(depth, T(0))); };
  // Twice the velocity of an outgoing wave of this height, so that waves never meet the limit.
  const T below_rest = 4 * (wave(inner.depth) - wave(rest.level - inner.bed));
  const T above_low = 4 * (wave(inner.depth) - wave(low_level - inner.bed));
  const bool supercritical = inner.u > wave(inner.depth);
  Opening<T> result{0, min(below_rest, rest.lowest_velocity),
                    supercritical ? T(1e15) : max(above_low, rest.highest_velocity)};
  if (inner.u > 0 && above_low > 0) {
    const T friction_loss = drag(constants, dx, inner.depth, roughness) * norm(inner.u, inner.v) *
                            inner.u / constants.gravity;
    // The cell has no slope of its own and feels half of the drop. Without a falling bed to go by,
    // the flow is drawn on as by a free overfall.
    const T most = inner.depth - max(low_level - inner.bed, T(0));
    result.drop = min(4 * friction_loss, fall > 0 ? min(2 * fall, most) : most);
  }
  return result;
}

/// The water that a boundary puts against the side of an inner cell. `outward` is 1 or -1.
///
/// An open boundary's cell holds its Opening. A forced one's level is the sum of its u and v.
template <class V>
PENTAD_INLINE Side<V> boundary_side(const Constants<Scalar<V>>& constants, const Cell<V>& boundary,
                                    V inner_bed, const Side<V>& inner, V outward) {
  const auto open = is_boundary(boundary.bed, BoundaryType::open);
  const auto level = is_boundary(boundary.bed, BoundaryType::level);
  const auto absorbing = is_boundary(boundary.bed, BoundaryType::absorbing);
  const V leaving = outward * inner.normal;
  // A wall is an opening that allows no velocity at all.
  const V allowed = select(open, min(max(leaving, boundary.u), boundary.v), V(0));
  const V forced_depth = max(boundary.u + (boundary.v - inner_bed), V(0));
  const V forced_wave = sqrt(V(constants.gravity) * forced_depth);
  // A held level keeps the outgoing Riemann invariant, but cannot feed faster than critical flow.
  const V invariant = fma(V(2), sqrt(V(constants.gravity) * inner.depth) - forced_wave, leaving);
  V velocity = select(level, max(invariant, -forced_wave), fma(V(2), allowed, -leaving));
  velocity = select(absorbing, V(0), velocity);
  return {select(level || absorbing, forced_depth, inner.depth),
          inner.rise - select(open, boundary.depth, V(0)), outward * velocity, inner.tangent,
          V(1e30)};
}

}  // namespace pentad::flood
