#pragma once

#include "pentad/flood/physics/cell.hpp"

namespace pentad::flood {

/// The rise from a cell's centre to its face ahead, along one axis.
template <class V> struct Slopes {
  V depth, level, u, v;
};

/// The size of half of minmod(θ behind, (behind + ahead) / 2, θ ahead). Its sign is `behind`'s.
template <class V>
PENTAD_INLINE V limited_size(const Constants<Scalar<V>>& constants, V behind, V ahead) {
  const V a = abs(behind);
  const V b = flip_sign(ahead, behind);
  const V central = (a + b) * V(constants.half_over_theta);
  return max(min(min(a, b), central), V(0)) * V(constants.half_theta);
}

template <class V>
PENTAD_INLINE V limited(const Constants<Scalar<V>>& constants, V behind, V ahead) {
  return flip_sign(limited_size(constants, behind, ahead), behind);
}

/// A neighbour outside the domain stands in as a copy of the cell, mirrored at a wall.
template <class V> PENTAD_INLINE Cell<V> or_image(const Cell<V>& neighbour, const Cell<V>& cell) {
  const auto outside = is_outside(neighbour.bed);
  const V image_u = select(is_boundary(neighbour.bed, BoundaryType::wall), -cell.u, cell.u);
  return {select(outside, cell.depth, neighbour.depth), select(outside, image_u, neighbour.u),
          select(outside, cell.v, neighbour.v), select(outside, cell.bed, neighbour.bed)};
}

template <bool NearEdge, class V>
PENTAD_INLINE Slopes<V> slopes(const Constants<Scalar<V>>& constants, Cell<V> behind,
                               const Cell<V>& cell, Cell<V> ahead) {
  if (NearEdge && any(is_outside(max(behind.bed, ahead.bed)))) {
    behind = or_image(behind, cell);
    ahead = or_image(ahead, cell);
  }
  const V depth_behind = cell.depth - behind.depth;
  const V depth_ahead = ahead.depth - cell.depth;
  const V bed_behind = cell.bed - behind.bed;
  const V bed_ahead = ahead.bed - cell.bed;
  const V level_behind = depth_behind + bed_behind;
  const V depth_size = limited_size(constants, depth_behind, depth_ahead);
  // The bed that the two slopes imply may not rise over a crest, or pass the midpoint of a step,
  // by more than a fraction of the depth. It would dam thin water on uneven ground.
  const V terrain =
      max(min(flip_sign(bed_behind, level_behind), flip_sign(bed_ahead, level_behind)), V(0));
  const V ceiling = fma(terrain, V(0.5), fma(cell.depth, V(0.125), depth_size));
  const V level_size = min(limited_size(constants, level_behind, depth_ahead + bed_ahead), ceiling);
  return {flip_sign(depth_size, depth_behind), flip_sign(level_size, level_behind),
          limited(constants, cell.u - behind.u, ahead.u - cell.u),
          limited(constants, cell.v - behind.v, ahead.v - cell.v)};
}

}  // namespace pentad::flood
