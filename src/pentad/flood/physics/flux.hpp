// The flux through one face: hydrostatic reconstruction, then HLL.
#pragma once

#include "pentad/flood/physics/boundary.hpp"

namespace pentad::flood {

/// The two cells see different fluxes of normal momentum: each has its own side's pressure taken
/// off, and the force of any step in the bed added.
template <class V> struct Flux {
  V mass, normal_behind, normal_ahead, tangent;
};

/// What a step in the bed adds to a side's flux of momentum. It brakes the water that approaches it
/// too low to cross, and water above it gains the `head` that it falls.
template <class V> PENTAD_INLINE V step_force(V gravity, V depth, V crossing, V head, V approach) {
  // A small share of the full impact stills a trapped pool. More would also brake a wave on a
  // sloping shore, which is steps only to the grid: the full one costs a fifth of Monai's run-up.
  return fma(depth - crossing, V(1. / 32) * approach * approach, gravity * depth * min(head, V(0)));
}

/// `jump` is the level of the side ahead above that of the side behind.
template <class V>
PENTAD_INLINE Flux<V> solve_face(const Constants<Scalar<V>>& constants, const Side<V>& behind,
                                 const Side<V>& ahead, V jump) {
  const V gravity(constants.gravity);
  const V zero(0);
  // Each level above the other side's bed. The water that can cross is the part above both beds.
  const V head_behind = ahead.depth - jump;
  const V head_ahead = behind.depth + jump;
  const V depth_behind = min(max(head_behind, zero), behind.depth);
  const V depth_ahead = min(max(head_ahead, zero), ahead.depth);

  const V root_g(constants.root_gravity);
  const V root_behind = sqrt(depth_behind);
  const V root_ahead = sqrt(depth_ahead);
  const V tiny(1e-12);
  const V forward = max(
      max(fma(root_g, root_behind, behind.normal), fma(root_g, root_ahead, ahead.normal)), tiny);
  const V backward = max(
      max(fma(root_g, root_behind, -behind.normal), fma(root_g, root_ahead, -ahead.normal)), tiny);
  // It multiplies last, so that nothing else waits for the division.
  const V inverse_fan = divide(V(1), forward + backward);

  const V leaving = (forward * depth_behind) * (behind.normal + backward);
  const V returning = (backward * depth_ahead) * (ahead.normal - forward);
  const V carried = leaving * behind.normal + returning * ahead.normal;
  const V pressure_jump =
      V(constants.gravity / 2) * ((depth_ahead - depth_behind) * (depth_ahead + depth_behind));
  const V push_behind =
      fma(fma(backward, pressure_jump, carried), inverse_fan,
          step_force(gravity, behind.depth, depth_behind, head_ahead, max(behind.normal, zero)));
  const V push_ahead =
      fma(fma(-forward, pressure_jump, carried), inverse_fan,
          step_force(gravity, ahead.depth, depth_ahead, head_behind, min(ahead.normal, zero)));

  // Water that a cell cannot spare stays behind with its momentum.
  const auto forwards = leaving + returning > zero;
  const V wanted = (leaving + returning) * inverse_fan;
  const V mass = max(min(wanted, behind.allowance), -ahead.allowance);
  const V normal = select(forwards, behind.normal, ahead.normal);
  return {mass, fma(mass - wanted, normal, push_behind), fma(mass - wanted, normal, push_ahead),
          mass * select(forwards, behind.tangent, ahead.tangent)};
}

template <class M, class V>
PENTAD_INLINE Side<V> choose(M mask, const Side<V>& a, const Side<V>& b) {
  return {select(mask, a.depth, b.depth), select(mask, a.rise, b.rise),
          select(mask, a.normal, b.normal), select(mask, a.tangent, b.tangent),
          select(mask, a.allowance, b.allowance)};
}

/// The flux between two cells, given the sides that they turn to each other.
template <bool NearEdge, class V>
PENTAD_INLINE Flux<V> flux(const Constants<Scalar<V>>& constants, const Cell<V>& cell_behind,
                           Side<V> behind, const Cell<V>& cell_ahead, Side<V> ahead) {
  V jump = ((cell_ahead.depth - cell_behind.depth) + (cell_ahead.bed - cell_behind.bed)) +
           (ahead.rise - behind.rise);
  if (NearEdge && any(is_outside(max(cell_behind.bed, cell_ahead.bed)))) {
    const auto outside_behind = is_outside(cell_behind.bed);
    const auto outside_ahead = is_outside(cell_ahead.bed);
    const Cell<V> boundary{select(outside_ahead, cell_ahead.depth, cell_behind.depth),
                           select(outside_ahead, cell_ahead.u, cell_behind.u),
                           select(outside_ahead, cell_ahead.v, cell_behind.v),
                           max(cell_behind.bed, cell_ahead.bed)};
    const Side<V> outer =
        boundary_side(constants, boundary, min(cell_behind.bed, cell_ahead.bed),
                      choose(outside_ahead, behind, ahead), select(outside_ahead, V(1), V(-1)));
    const Side<V> nothing{V(0), V(0), V(0), V(0), V(0)};
    const Side<V> image = choose(outside_behind && outside_ahead, nothing, outer);
    behind = choose(outside_behind, image, behind);
    ahead = choose(outside_ahead, image, ahead);
    jump = select(outside_behind || outside_ahead,
                  (ahead.depth - behind.depth) + (ahead.rise - behind.rise), jump);
  }
  return solve_face(constants, behind, ahead, jump);
}

/// What a cell gains through its two faces on one axis.
template <class V> struct Gain {
  V mass, normal, tangent;
};

template <class V> PENTAD_INLINE Gain<V> gain(const Flux<V>& behind, const Flux<V>& ahead) {
  return {behind.mass - ahead.mass, behind.normal_ahead - ahead.normal_behind,
          behind.tangent - ahead.tangent};
}

}  // namespace pentad::flood
