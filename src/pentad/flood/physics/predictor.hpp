// The Hancock predictor: each cell moves itself half a step on, from its own slopes. The step is
// then second order in time with one flux per face and one pass over memory.
#pragma once

#include "pentad/flood/physics/friction.hpp"
#include "pentad/flood/physics/slopes.hpp"

namespace pentad::flood {

/// A cell's state at one of its faces, half a step on.
template <class V> struct Side {
  V depth;
  /// The level here above the level at the centre at the start of the step.
  V rise;
  V normal;
  V tangent;
  /// The largest discharge that may leave through this face.
  V allowance;
};

/// What the cell would hold after the step if nothing crossed its faces.
template <class V> struct Interior {
  V depth, discharge_x, discharge_y, old_speed;
};

template <class V> struct Prediction {
  Side<V> west, east, south, north;
  Interior<V> interior;
};

/// `inflow` is the depth that rivers add during the step. `y` are slopes of turned cells.
template <class V>
PENTAD_INLINE Prediction<V> predict(const Constants<Scalar<V>>& constants,
                                    const Step<Scalar<V>>& step, const Cell<V>& cell,
                                    const Slopes<V>& x, const Slopes<V>& y, V roughness, V inflow) {
  const V gravity(constants.gravity);
  const V ratio(step.dt_over_dx);
  const V zero(0);
  const auto wet = cell.depth > V(constants.dry_depth);
  const V moving_depth = max(cell.depth, V(constants.dry_depth));

  const V spreading =
      fma(cell.u, x.depth, cell.depth * x.u) + fma(cell.v, y.depth, cell.depth * y.u);
  const V rise = fma(-ratio, spreading, V(0.5) * inflow);
  const V depth = max(cell.depth + rise, zero);

  // Friction acts here too: on steep ground it is all that holds back the half step's velocity.
  const V speed = norm(cell.u, cell.v);
  const V resistance = V(step.dt / 2) * drag(constants, moving_depth, roughness);
  const V kept = select(wet, divide(V(1), fma(resistance, speed, V(1))), zero);
  const V push_x = gravity * x.level;
  const V push_y = gravity * y.level;
  const V u = kept * fma(-ratio, fma(cell.u, x.u, fma(cell.v, y.v, push_x)), cell.u);
  const V v = kept * fma(-ratio, fma(cell.v, y.u, fma(cell.u, x.v, push_y)), cell.v);

  // The cell's water is shared among its faces in proportion to the speed of a front leaving
  // through each, so no step can overdraw it. Up to a CFL number of 1/2, each share exceeds what
  // an exact dam break would take.
  const V front = sqrt(V(4 * constants.gravity) * moving_depth);
  const V to_west = max(front - u, zero);
  const V to_east = max(front + u, zero);
  const V to_south = max(front - v, zero);
  const V to_north = max(front + v, zero);
  const V share = divide(select(wet, cell.depth, zero) * V(step.dx_over_dt),
                         (to_west + to_east) + (to_south + to_north));

  const V weight = V(-2 * step.dt_over_dx) * depth;
  return {{max(depth - x.depth, zero), rise - x.level, u - x.u, v - x.v, share * to_west},
          {max(depth + x.depth, zero), rise + x.level, u + x.u, v + x.v, share * to_east},
          {max(depth - y.depth, zero), rise - y.level, v - y.u, u - y.v, share * to_south},
          {max(depth + y.depth, zero), rise + y.level, v + y.u, u + y.v, share * to_north},
          {cell.depth + inflow, fma(weight, push_x, cell.depth * cell.u),
           fma(weight, push_y, cell.depth * cell.v), speed}};
}

}  // namespace pentad::flood
