#include "pentad/flood/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pentad::flood {
namespace {

void require(bool holds, std::string_view message) {
  if (!holds) throw InputError(std::string(message));
}

void validate(const Series& series, std::string_view owner) {
  const auto finite = [](Knot knot) { return std::isfinite(knot.time + knot.value); };
  require(!series.empty() && std::ranges::all_of(series, finite) &&
              std::ranges::is_sorted(series, {}, &Knot::time),
          fmt::format("{}: expected a series of finite values in time order", owner));
}

}  // namespace

std::optional<std::array<int, 2>> Grid::cell_at(double x, double y) const {
  const double i = (x - x0) / dx;
  const double j = (y - y0) / dx;
  const bool within = i >= 0 && i <= double(nx) && j >= 0 && j <= double(ny);
  if (!within) return std::nullopt;
  return {{int(std::min(i, double(nx - 1))), int(std::min(j, double(ny - 1)))}};
}

std::string describe_extent(double x0, double x1, double y0, double y1) {
  return fmt::format("x from {:.10g} to {:.10g} and y from {:.10g} to {:.10g}", x0, x1, y0, y1);
}

void validate(const Model& model) {
  const Grid& grid = model.grid;
  require(grid.nx > 0 && grid.ny > 0 && grid.dx > 0 && std::isfinite(grid.dx + grid.x0 + grid.y0),
          "the grid needs a positive spacing and at least one cell");
  require(grid.nx <= longest_side && grid.ny <= longest_side,
          fmt::format("a side of the grid can have at most {} cells", longest_side));
  require(bool(model.bed), "the model has no bed");
  require(!(model.depth && model.level), "give the initial depth or the initial level, not both");
  require(model.gravity > 0 && model.dry_depth > 0 && model.speed_cap > 0 &&
              model.first_step.value_or(1) > 0,
          "gravity, the dry depth, the speed cap and the first step must be positive");
  require(model.cfl > 0 && model.cfl <= largest_cfl,
          "the CFL number must be above 0 and at most 0.5");
  require(model.theta >= 1 && model.theta <= 2, "theta must be from 1 to 2");
  require(model.roughness >= 0, "roughness cannot be negative");
  for (const Boundary& boundary : model.boundaries) {
    if (boundary.type >= BoundaryType::level || !boundary.level.empty())
      validate(boundary.level, "a forced boundary");
  }
  for (const River& river : model.rivers) {
    validate(river.discharge, river.name);
    require(std::isfinite(river.x1 + river.x2 + river.y1 + river.y2),
            fmt::format("{}: the rectangle is not finite", river.name));
    const Knot lowest = std::ranges::min(river.discharge, {}, &Knot::value);
    require(lowest.value >= 0,
            fmt::format("{}: the discharge at {:g} s is {:g} m³/s, but a river can only add water",
                        river.name, lowest.time, lowest.value));
  }
}

}  // namespace pentad::flood
