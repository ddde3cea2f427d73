#include "pentad/flood/sites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pentad/flood/domain.hpp"

namespace pentad::flood {
namespace {

SeriesSpan append(std::vector<Knot>& knots, const Series& series) {
  const SeriesSpan span{int(knots.size()), int(series.size())};
  knots.insert(knots.end(), series.begin(), series.end());
  return span;
}

std::string extent_of(const Grid& grid) {
  return describe_extent(grid.x0, grid.x1(), grid.y0, grid.y1());
}

void locate_boundary_in_block(const Model& model, const Domain& domain, const Box& cells,
                              std::span<const SeriesSpan> levels, Sites& sites) {
  const Box owned = domain.owned();
  for (int y = int(cells.begin[1]); y < cells.end[1]; ++y) {
    for (int x = int(cells.begin[0]); x < cells.end[0]; ++x) {
      const int edge = int(domain.edge_of(x, y));
      if (model.boundaries[edge].type == BoundaryType::wall || domain.is_inside(x, y)) continue;
      for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        if (!domain.is_inside(x + dx, y + dy)) continue;
        sites.boundaries.push_back({x, y, domain.index()(x, y), domain.index()(x + dx, y + dy),
                                    model.boundaries[edge].type,
                                    y >= owned.begin[1] && y < owned.end[1], levels[edge]});
        break;
      }
    }
  }
}

void locate_boundaries(const Model& model, const Domain& domain, Sites& sites) {
  std::array<SeriesSpan, edge_count> levels{};
  for (int edge = 0; edge < edge_count; ++edge) {
    levels[edge] = append(sites.knots, model.boundaries[edge].level);
  }
  const Box local = domain.decomposition().local();
  const Box beside = Box::plane(-1, local.end[0] + 1, local.begin[1] - 1, local.end[1] + 1);
  const Box stored = domain.stored();
  for (int y = int(stored.begin[1]); y < stored.end[1]; y += block_width) {
    for (int x = int(stored.begin[0]); x < stored.end[0]; x += block_width) {
      if (!is_stored(domain.index()(x, y)) || domain.is_all_inside(x, y)) continue;
      const Box block = Box::plane(x, x + block_width, y, y + block_width);
      locate_boundary_in_block(model, domain, block.within(beside), levels, sites);
    }
  }

  std::array<double, edge_count> lengths{};
  for (const BoundarySite& site : sites.boundaries) ++lengths[int(domain.edge_of(site.x, site.y))];
  domain.decomposition().ranks().combine(Ranks::Combine::sum, lengths);
  const std::array names{"left", "right", "bottom", "top"};
  for (std::size_t edge = 0; edge < names.size(); ++edge) {
    if (model.boundaries[edge].name.empty() || lengths[edge] > 0) continue;
    if (model.boundaries[edge].type == BoundaryType::wall) continue;
    throw InputError(
        fmt::format("{}: no cell on the grid's {} side is in the domain; the terrain "
                    "there is missing or masked",
                    model.boundaries[edge].name, names[edge]));
  }
}

/// The cells, along one axis, that touch [a, b]. One that shares only an edge counts.
std::pair<std::int64_t, std::int64_t> touching(double a, double b, double origin, double dx,
                                               std::int64_t count) {
  constexpr double rounding = 1e-9;
  const auto clamped = [&](double cell) {
    return std::int64_t(std::clamp(cell, 0., double(count)));
  };
  return {clamped(std::ceil((std::min(a, b) - origin) / dx - rounding) - 1),
          clamped(std::floor((std::max(a, b) - origin) / dx + rounding) + 1)};
}

void locate_river(const River& river, const Grid& grid, const Domain& domain, Sites& sites) {
  const auto [x0, x1] = touching(river.x1, river.x2, grid.x0, grid.dx, grid.nx);
  const auto [y0, y1] = touching(river.y1, river.y2, grid.y0, grid.dx, grid.ny);
  const Box local = domain.decomposition().local();
  const SeriesSpan discharge = append(sites.knots, river.discharge);
  const std::size_t first = sites.rivers.size();
  double cells = 0;
  // The predictor of the first halo row needs that row's inflow too.
  for (int y = int(std::max(y0, local.begin[1] - 1)); y < std::min(y1, local.end[1] + 1); ++y) {
    for (int x = int(x0); x < x1; ++x) {
      if (!domain.is_inside(x, y)) continue;
      sites.rivers.push_back({x, y, domain.index()(x, y), discharge, 0});
      if (y >= local.begin[1] && y < local.end[1]) ++cells;
    }
  }
  cells = domain.decomposition().ranks().sum(cells);
  if (x0 >= x1 || y0 >= y1) {
    throw InputError(fmt::format("{}: the rectangle is outside the grid, which covers {}",
                                 river.name, extent_of(grid)));
  }
  if (cells == 0) {
    throw InputError(
        fmt::format("{}: the terrain under the rectangle is missing or masked", river.name));
  }
  for (RiverSite& site : std::span(sites.rivers).subspan(first)) {
    site.inverse_area = 1 / (cells * grid.dx * grid.dx);
  }
}

Offset locate_gauge(const Gauge& gauge, const Grid& grid, const Domain& domain) {
  const auto cell = grid.cell_at(gauge.x, gauge.y);
  if (!cell) {
    throw InputError(
        fmt::format("{}: the point ({:.10g}, {:.10g}) is outside the grid, which covers {}",
                    gauge.name, gauge.x, gauge.y, extent_of(grid)));
  }
  const auto [x, y] = *cell;
  const bool mine = domain.decomposition().local().contains(Box::plane(x, x + 1, y, y + 1));
  if (domain.decomposition().ranks().max(mine && domain.is_inside(x, y) ? 1 : 0) == 0) {
    throw InputError(fmt::format("{}: the terrain at ({:.10g}, {:.10g}) is missing or masked",
                                 gauge.name, gauge.x, gauge.y));
  }
  return mine ? domain.index()(x, y) : 0;
}

}  // namespace

Sites locate_sites(const Model& model, const Domain& domain) {
  Sites sites;
  locate_boundaries(model, domain, sites);
  for (const River& river : model.rivers) locate_river(river, model.grid, domain, sites);
  std::ranges::stable_sort(sites.rivers, {}, &RiverSite::cell);
  for (const Gauge& gauge : model.gauges) {
    sites.gauges.push_back(locate_gauge(gauge, model.grid, domain));
  }
  return sites;
}

}  // namespace pentad::flood
