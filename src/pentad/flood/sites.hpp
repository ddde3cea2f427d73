// The cells at which boundaries, rivers and gauges act on this rank.
#pragma once

#include <vector>

#include "pentad/core/series.hpp"
#include "pentad/flood/block_index.hpp"
#include "pentad/flood/quantities.hpp"

namespace pentad::flood {

class Domain;
struct Model;

/// A stretch of Sites::knots.
struct SeriesSpan {
  int first;
  int count;
};

/// A cell outside the domain through which water can come or go.
struct BoundarySite {
  int x;
  int y;
  Offset cell;
  /// A neighbour inside the domain.
  Offset inner;
  BoundaryType type;
  /// False in the first row of another rank, which the fluxes of this one also need.
  bool is_owned;
  SeriesSpan level;
};

/// One river's share of one cell. Shares of the same cell are adjacent, in the order of the rivers.
struct RiverSite {
  int x;
  int y;
  Offset cell;
  SeriesSpan discharge;
  double inverse_area;
};

struct Sites {
  std::vector<Knot> knots;
  std::vector<BoundarySite> boundaries;
  std::vector<RiverSite> rivers;
  /// One per gauge; not stored if another rank has it.
  std::vector<Offset> gauges;
};

/// Throws if a river, gauge or forced boundary does not touch the domain.
Sites locate_sites(const Model& model, const Domain& domain);

}  // namespace pentad::flood
