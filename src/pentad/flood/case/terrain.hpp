// The grid, and maps sampled on it.
#pragma once

#include "pentad/flood/model.hpp"
#include "pentad/io/raster.hpp"
#include "pentad/run/solver.hpp"

namespace pentad::flood {

class Terrain {
public:
  Terrain(const Setting& settings, Context& context);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const std::string& crs() const { return crs_; }
  [[nodiscard]] const FieldSource& bed() const { return bed_; }

  /// Opens `file.nc?variable` or any other raster. Throws unless it overlaps the grid.
  Raster open(const Setting& map);
  /// Whether it covers the grid as it was asked for, before that grew to whole blocks.
  [[nodiscard]] bool is_covered_by(const Raster& raster) const;
  /// Whether its cells are cells of the grid.
  [[nodiscard]] bool is_on_grid(const Raster& raster) const;
  /// A raster that covers the grid, or is the `first` of several, goes on past its edges.
  [[nodiscard]] FieldSource sample(const Raster& raster, bool first) const;
  /// Tells the user if a first map will be extended.
  void notice_overhang(const Setting& map, const Raster& raster) const;

private:
  void lay_grid(const Setting& settings, const Raster& first);
  void require_overlap(const Setting& map, const Raster& raster) const;

  const Setting& settings_;
  Context& context_;
  std::string first_crs_;
  Grid grid_;
  double asked_xmax_ = 0;
  double asked_ymax_ = 0;
  std::string crs_;
  FieldSource bed_;
};

/// `top` where it is not NaN, and `bottom` elsewhere.
FieldSource overlay(const FieldSource& top, const FieldSource& bottom);

/// Gives the outermost cells the value of their inner neighbours, as BG_Flood does with the bed.
FieldSource with_flat_rim(const FieldSource& source, const Grid& grid);

}  // namespace pentad::flood
