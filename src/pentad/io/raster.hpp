// Maps on a regular grid, from netCDF or from anything that GDAL reads.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "pentad/core/box.hpp"

namespace pentad {

/// Evenly spaced cell centres, in ascending order.
struct Axis {
  std::int64_t count = 0;
  double first = 0;
  double spacing = 0;

  [[nodiscard]] double centre(std::int64_t i) const { return first + double(i) * spacing; }
  [[nodiscard]] double low_edge() const { return first - spacing / 2; }
  [[nodiscard]] double high_edge() const { return low_edge() + double(count) * spacing; }
};

struct Raster {
  Axis x;
  Axis y;
  /// Well-known text; empty if the file has none.
  std::string crs;
  /// The unit of the coordinates, if the file names one other than the metre.
  std::string other_unit;
  /// Reads a window of the file, with NaN for missing values.
  FieldSource values;
  /// What the file says of its values.
  std::string value_unit;
  bool positive_down = false;
};

/// Whether two coordinate systems agree on the map, or either is unknown.
bool is_same_crs(const std::string& a, const std::string& b);

bool is_netcdf(const std::filesystem::path& file);

/// The names of a netCDF file's variables.
std::vector<std::string> netcdf_variables(const std::filesystem::path& file);

/// An empty `variable` means `z`, or else the only map in the file. `record` picks a time, from
/// the end if negative.
Raster open_netcdf_raster(const std::filesystem::path& file, const std::string& variable,
                          std::int64_t record = 0);

/// The first band.
Raster open_gdal_raster(const std::filesystem::path& file);

/// The raster on other axes: bilinear where they are finer, and the mean over each cell where they
/// are coarser. A cell that is mostly missing is NaN. Beyond its edges the raster repeats them if
/// `extend`, and is NaN otherwise.
FieldSource resample(const Raster& raster, const Axis& x, const Axis& y, bool extend);

}  // namespace pentad
