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

/// What the step does to the cell apart from the fluxes through its faces.
template <class V> struct Interior {
  V inflow, discharge_x, discharge_y, old_speed;
};

template <class V> struct Prediction {
  Side<V> west, east, south, north;
  Interior<V> interior;
};

/// What a cell can tell about the coming step without its neighbours.
template <class V> struct Outlook {
  V speed;
  /// The share of velocity that friction leaves after half a step; zero in a dry cell.
  V kept;
  /// The speed of a front running from this cell onto dry ground.
  V front;
  /// The discharge that would empty the cell in this step; zero in a dry cell.
  V reserve;
};

template <class V>
PENTAD_INLINE Outlook<V> outlook(const Constants<Scalar<V>>& constants, const Step<Scalar<V>>& step,
                                 const Cell<V>& cell, V roughness) {
  const auto wet = cell.depth > V(constants.dry_depth);
  const V moving_depth = max(cell.depth, V(constants.dry_depth));
  const V speed = norm(cell.u, cell.v);
  // On steep ground, friction is all that holds back the half step's velocity.
  const V resistance = drag(constants, step.dt / 2, moving_depth, roughness);
  return {speed, select(wet, divide(V(1), fma(resistance, speed, V(1))), V(0)),
          sqrt(V(4 * constants.gravity) * moving_depth),
          select(wet, cell.depth * V(step.dx_over_dt), V(0))};
}

/// `inflow` is the depth that rivers add during the step. `y` are slopes of turned cells.
template <class V>
PENTAD_INLINE Prediction<V> predict(const Constants<Scalar<V>>& constants,
                                    const Step<Scalar<V>>& step, const Cell<V>& cell,
                                    const Slopes<V>& x, const Slopes<V>& y, const Outlook<V>& own,
                                    V inflow) {
  const V gravity(constants.gravity);
  const V ratio(step.dt_over_dx);
  const V zero(0);

  const V spreading =
      fma(cell.u, x.depth, cell.depth * x.u) + fma(cell.v, y.depth, cell.depth * y.u);
  const V rise = fma(-ratio, spreading, V(0.5) * inflow);
  const V depth = max(cell.depth + rise, zero);

  const V push_x = gravity * x.level;
  const V push_y = gravity * y.level;
  const V u = own.kept * fma(-ratio, fma(cell.u, x.u, fma(cell.v, y.v, push_x)), cell.u);
  const V v = own.kept * fma(-ratio, fma(cell.v, y.u, fma(cell.u, x.v, push_y)), cell.v);

  // The cell's water is shared among its faces in proportion to the speed of a front leaving
  // through each, so no step can overdraw it. Up to a CFL number of 1/2, each share exceeds what
  // an exact dam break would take.
  const V to_west = max(own.front - u, zero);
  const V to_east = max(own.front + u, zero);
  const V to_south = max(own.front - v, zero);
  const V to_north = max(own.front + v, zero);
  const V share = divide(own.reserve, (to_west + to_east) + (to_south + to_north));

  const V weight = V(-2 * step.dt_over_dx) * depth;
  return {{max(depth - x.depth, zero), rise - x.level, u - x.u, v - x.v, share * to_west},
          {max(depth + x.depth, zero), rise + x.level, u + x.u, v + x.v, share * to_east},
          {max(depth - y.depth, zero), rise - y.level, v - y.u, u - y.v, share * to_south},
          {max(depth + y.depth, zero), rise + y.level, v + y.u, u + y.v, share * to_north},
          {inflow, fma(weight, push_x, cell.depth * cell.u),
           fma(weight, push_y, cell.depth * cell.v), own.speed}};
}

}  // namespace pentad::flood
