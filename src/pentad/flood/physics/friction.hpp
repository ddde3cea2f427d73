#pragma once

#include "pentad/flood/physics/cell.hpp"

namespace pentad::flood {

/// k times `duration`, where du/dt = -k |u| u, for a positive depth.
template <class V>
PENTAD_INLINE V drag(const Constants<Scalar<V>>& constants, Scalar<V> duration, V depth,
                     V roughness) {
  if (constants.friction == FrictionLaw::manning) {
    const V root = inverse_cbrt(depth);
    const V square = root * root;
    return V(constants.gravity * duration) * roughness * roughness * square * square;
  }
  if (constants.friction == FrictionLaw::quadratic) return divide(V(duration) * roughness, depth);
  // A logarithmic profile, continued linearly below e roughness lengths.
  const V relative = divide(depth, max(roughness, V(1e-12)));
  const V deep = V(2.5) * (log(relative) - V(1) + divide(V(1.359), relative));
  const V conveyance = select(relative > V(2.718281828459045), deep, V(0.46) * relative);
  return divide(V(duration), conveyance * conveyance * depth);
}

/// What friction divides the velocity by over a step, where `resistance` is k dt.
///
/// The first candidate is exact for a flow that coasts, the second (backward Euler) for one that
/// is driven. They agree, on the right speed, when friction balances the slope, however long the
/// step.
template <class V> PENTAD_INLINE V friction_divisor(V resistance, V old_speed, V free_speed) {
  return max(fma(resistance, old_speed, V(1)), V(0.5) + sqrt(fma(resistance, free_speed, V(0.25))));
}

}  // namespace pentad::flood
