// Everything that defines a flood simulation. Units are metres and seconds.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "pentad/core/box.hpp"
#include "pentad/core/series.hpp"
#include "pentad/flood/quantities.hpp"

namespace pentad::flood {

/// Square cells; (x0, y0) is the south-west corner of cell (0, 0).
struct Grid {
  std::int64_t nx = 0;
  std::int64_t ny = 0;
  double dx = 1;
  double x0 = 0;
  double y0 = 0;

  [[nodiscard]] Box cells() const { return Box::plane(0, nx, 0, ny); }
  [[nodiscard]] double x(std::int64_t i) const { return x0 + (double(i) + 0.5) * dx; }
  [[nodiscard]] double y(std::int64_t j) const { return y0 + (double(j) + 0.5) * dx; }
  [[nodiscard]] double x1() const { return x0 + double(nx) * dx; }
  [[nodiscard]] double y1() const { return y0 + double(ny) * dx; }
  /// The cell that contains a point. The east and north edges belong to the last cells.
  [[nodiscard]] std::optional<std::array<int, 2>> cell_at(double x, double y) const;
};

/// For messages.
std::string describe_extent(double x0, double x1, double y0, double y1);

struct Boundary {
  BoundaryType type = BoundaryType::wall;
  /// The water level outside, for the `level` and `absorbing` types. An `open` boundary lets water
  /// drain down to where it started, or to this level if that is given and lower.
  Series level;
  /// What messages call it. A side with a name must touch the domain.
  std::string name;
};

/// A discharge in m³/s, spread over the cells that touch a rectangle.
struct River {
  Series discharge;
  double x1 = 0;
  double x2 = 0;
  double y1 = 0;
  double y2 = 0;
  /// What messages call it.
  std::string name = "a river";
};

/// Records the cell that contains a point, at every step.
struct Gauge {
  double x = 0;
  double y = 0;
  std::string name = "a gauge";
};

inline constexpr double largest_cfl = 0.5;
inline constexpr std::int64_t longest_side = 1 << 22;

struct Model {
  Grid grid;
  /// NaN marks a cell outside the domain.
  FieldSource bed;
  /// Blocks of 16 x 16 cells whose bed is nowhere below this are outside the domain.
  double mask = std::numeric_limits<double>::infinity();

  /// The initial state. An empty source means zero.
  FieldSource depth;
  /// In place of `depth`. It is set against the bed as stored, so a flat level is at rest in float
  /// too.
  FieldSource level;
  FieldSource u;
  FieldSource v;
  double start_time = 0;

  double gravity = 9.81;
  /// Water no deeper than this does not move.
  double dry_depth = 1e-4;
  double cfl = largest_cfl;
  /// The slope limiter, from 1 (most damping) to 2.
  double theta = 1.3;
  std::optional<double> first_step;
  /// A flow that needs shorter steps than this has failed.
  double shortest_step = 0;
  double speed_cap = std::numeric_limits<double>::infinity();

  FrictionLaw friction = FrictionLaw::quadratic;
  double roughness = 1e-4;
  /// Replaces `roughness` unless empty.
  FieldSource roughness_map;

  /// By Edge.
  std::array<Boundary, edge_count> boundaries;
  std::vector<River> rivers;
  std::vector<Gauge> gauges;

  /// The statistics to keep. Each list is a window, which restarts without touching the others.
  std::vector<std::vector<Quantity>> windows;
  /// A cell counts as flooded, for wet duration and arrival time, when deeper than this.
  double wet_threshold = 0.1;
  /// Water no deeper than this counts as still in the maxima of u, v and speed.
  double film_depth = 1e-3;

  Boundary& boundary(Edge edge) { return boundaries[int(edge)]; }
};

/// Throws if the model makes no sense.
void validate(const Model& model);

}  // namespace pentad::flood
