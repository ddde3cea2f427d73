#pragma once

#include <limits>

#include "pentad/flood/physics/flux.hpp"

namespace pentad::flood {

/// A cell at the end of a step. `signal` is the speed that limits the next step.
template <class V> struct Update {
  V depth, u, v, signal;
};

template <class V>
PENTAD_INLINE V signal_speed(const Constants<Scalar<V>>& constants, V depth, V u, V v) {
  const V wave = sqrt(V(constants.gravity) * depth);
  return max(abs(u), abs(v)) + select(depth > V(constants.dry_depth), wave, V(0));
}

template <bool NearEdge, class V>
PENTAD_INLINE Update<V> update(const Constants<Scalar<V>>& constants, const Step<Scalar<V>>& step,
                               const Interior<V>& interior, const Gain<V>& x, const Gain<V>& y,
                               V bed, V roughness) {
  const V ratio(step.dt_over_dx);
  const V zero(0);
  const V balance = fma(ratio, x.mass + y.mass, interior.depth);
  const V depth = select(balance < zero, zero, balance);  // below zero only by rounding
  const V moving_depth = max(depth, V(constants.dry_depth));

  // When a cell all but empties, the momentum left over is mostly truncation error. Dividing it
  // by the last drop would give any speed.
  const V inverse_depth = divide(V(1), max(moving_depth, V(0.25) * interior.depth));
  const V free_u = fma(ratio, x.normal + y.tangent, interior.discharge_x) * inverse_depth;
  const V free_v = fma(ratio, y.normal + x.tangent, interior.discharge_y) * inverse_depth;
  const V free_speed = norm(free_u, free_v);
  const V resistance = V(step.dt) * drag(constants, moving_depth, roughness);
  V divisor = friction_divisor(resistance, interior.old_speed, free_speed);
  if (constants.caps_speed) divisor = max(divisor, divide(free_speed, V(constants.speed_cap)));
  const V kept = select(depth > V(constants.dry_depth), divide(V(1), divisor), zero);
  // Adding zero turns -0 into 0, as in a skipped tile.
  const V u = fma(free_u, kept, zero);
  const V v = fma(free_v, kept, zero);

  constexpr auto infinity = std::numeric_limits<Scalar<V>>::infinity();
  const auto finite = depth + free_speed < V(infinity);
  const V signal = select(finite, signal_speed(constants, depth, u, v), V(infinity));
  if (!NearEdge) return {depth, u, v, signal};
  const auto outside = is_outside(bed);
  return {select(outside, ratio * (x.mass + y.mass), depth), select(outside, zero, u),
          select(outside, zero, v), select(outside, zero, signal)};
}

}  // namespace pentad::flood
