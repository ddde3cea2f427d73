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
  const V root = select(depth > V(constants.dry_depth), sqrt(depth), V(0));
  return fma(V(constants.root_gravity), root, max(abs(u), abs(v)));
}

/// A cell at the end of a step, before friction; `resistance` is its drag times the step.
template <class V> struct FreeFlow {
  V depth, u, v, resistance;
};

/// `remainder` is the part of the depth that rounding has left out of it. Without it, float would
/// lose a small river in a deep lake.
template <bool NearEdge, class V>
PENTAD_INLINE FreeFlow<V> free_flow(const Constants<Scalar<V>>& constants,
                                    const Step<Scalar<V>>& step, const Cell<V>& cell,
                                    const Interior<V>& interior, const Gain<V>& x, const Gain<V>& y,
                                    V roughness, V& remainder) {
  const V ratio(step.dt_over_dx);
  const V change = fma(ratio, x.mass + y.mass, NearEdge ? interior.inflow + remainder : remainder);
  const V balance = cell.depth + change;
  const V depth = select(balance < V(0), V(0), balance);  // below zero only by rounding
  remainder = select(balance > V(constants.dry_depth), change - (balance - cell.depth), V(0));
  const V moving_depth = max(balance, V(constants.dry_depth));
  // When a cell all but empties, the momentum left over is mostly truncation error. Dividing it
  // by the last drop would give any speed.
  const V inverse_depth = divide(V(1), max(moving_depth, V(0.25) * cell.depth));
  return {NearEdge ? select(is_outside(cell.bed), ratio * (x.mass + y.mass), depth) : depth,
          fma(ratio, x.normal + y.tangent, interior.discharge_x) * inverse_depth,
          fma(ratio, y.normal + x.tangent, interior.discharge_y) * inverse_depth,
          drag(constants, step.dt, moving_depth, roughness)};
}

template <bool NearEdge, class V>
PENTAD_INLINE Update<V> update(const Constants<Scalar<V>>& constants, const FreeFlow<V>& free,
                               V old_speed, V bed) {
  const V zero(0);
  const V free_speed = norm(free.u, free.v);
  V divisor = friction_divisor(free.resistance, old_speed, free_speed);
  if (constants.caps_speed) divisor = max(divisor, divide(free_speed, V(constants.speed_cap)));
  const V kept = select(free.depth > V(constants.dry_depth), divide(V(1), divisor), zero);
  // Adding zero turns -0 into 0, as in a skipped tile.
  const V u = fma(free.u, kept, zero);
  const V v = fma(free.v, kept, zero);

  const V infinity(std::numeric_limits<Scalar<V>>::infinity());
  const V signal = select(free.depth + free_speed < infinity,
                          signal_speed(constants, free.depth, u, v), infinity);
  if (!NearEdge) return {free.depth, u, v, signal};
  const auto outside = is_outside(bed);
  return {free.depth, select(outside, zero, u), select(outside, zero, v),
          select(outside, zero, signal)};
}

}  // namespace pentad::flood
