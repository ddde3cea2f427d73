#include "pentad/flood/case/map_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pentad/io/text.hpp"

namespace pentad::flood {
namespace {

/// A flume has cells as small, but starts near the origin.
bool looks_like_degrees(const Raster& raster) {
  const double distance = std::hypot(raster.x.first, raster.y.first);
  return raster.x.spacing <= 0.01 && std::abs(raster.x.first) <= 360 &&
         std::abs(raster.y.first) <= 90 &&
         distance > std::max(10., 2 * double(raster.x.count) * raster.x.spacing);
}

bool is_usual_fill(double value) {
  return value == -9999 || value == -32767 || value == -32768 || value == -99999;
}

}  // namespace

void require_metres(const Setting& map, const Raster& raster, const Setting& settings) {
  constexpr const char* remedy =
      "only metres are built yet in Pentad; project the map, for example with gdalwarp";
  if (!raster.other_unit.empty())
    map.fail(fmt::format("the coordinates are in {}, but {}", excerpt(raster.other_unit), remedy));
  if (raster.crs.empty() && !settings.has("crs_ref") && looks_like_degrees(raster)) {
    map.fail(
        fmt::format("cells of {:g} at ({:g}, {:g}) look like degrees, but {}. If they are metres, "
                    "say so with crs_ref = local",
                    raster.x.spacing, raster.x.first, raster.y.first, remedy));
  }
}

Raster checked_heights(const Setting& map, Raster raster, const Setting& settings) {
  const std::string unit = lower(raster.value_unit);
  if (unit.starts_with("ft") || unit.find("feet") != std::string::npos ||
      unit.find("foot") != std::string::npos || unit == "cm" || unit == "mm" || unit == "km") {
    map.fail(
        fmt::format("the heights are in {}; convert them to metres", excerpt(raster.value_unit)));
  }
  if (raster.positive_down && settings["posdown"].origin.source.empty()) {
    map.fail(
        "the file says that it holds depths (positive = \"down\"); set posdown = 1, or posdown = 0 "
        "if it does not");
  }
  raster.values = [map, given = raster](const Box& box, std::span<double> values) {
    given.values(box, values);
    const auto fill = std::ranges::find_if(values, is_usual_fill);
    if (fill == values.end()) return;
    const std::int64_t i = fill - values.begin();
    const std::int64_t width = box.extent(0);
    // An ocean trench passes through -9999 m with its neighbours close by.
    const double beside =
        values[i % width > 0 ? i - 1 : std::min<std::int64_t>(i + 1, box.size() - 1)];
    if (beside != *fill && std::abs(beside - *fill) < 1000) return;
    map.fail(fmt::format(
        "the height at ({:.10g}, {:.10g}) is {:g}; if that marks a gap, declare it as the map's "
        "nodata or fill value",
        given.x.centre(box.begin[0] + i % width), given.y.centre(box.begin[1] + i / width), *fill));
  };
  return raster;
}

}  // namespace pentad::flood
