#include "pentad/flood/case/terrain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pentad/flood/block_index.hpp"
#include "pentad/flood/case/map_checks.hpp"
#include "pentad/io/text.hpp"

namespace pentad::flood {
namespace {

Raster open_map(const Setting& map, const Setting& settings, Context& context) {
  const std::string& text = map.text();
  const std::size_t mark = text.rfind('?');
  const std::filesystem::path file =
      context.input(map, trim(std::string_view(text).substr(0, mark)));
  Raster raster = blaming(map, [&] {
    if (mark == std::string::npos)
      return is_netcdf(file) ? open_netcdf_raster(file, "") : open_gdal_raster(file);
    return open_netcdf_raster(file, std::string(trim(std::string_view(text).substr(mark + 1))));
  });
  require_metres(map, raster, settings);
  return raster;
}

FieldSource negated(const FieldSource& source) {
  return [source](const Box& box, std::span<double> values) {
    source(box, values);
    for (double& value : values) value = -value;
  };
}

std::string extent_of(const Raster& raster) {
  return describe_extent(raster.x.low_edge(), raster.x.high_edge(), raster.y.low_edge(),
                         raster.y.high_edge());
}

}  // namespace

Terrain::Terrain(const Setting& settings, Context& context)
    : settings_(settings), context_(context) {
  const std::vector<Setting>& maps = settings["bathy"].children;
  const Raster first = checked_heights(maps[0], open_map(maps[0], settings, context), settings);
  first_crs_ = first.crs;
  lay_grid(settings, first);
  require_overlap(maps[0], first);
  notice_overhang(maps[0], first);
  crs_ = settings.has("crs_ref") ? settings["crs_ref"].text() : first.crs;
  bed_ = sample(first, true);
  for (const Setting& map : std::span(maps).subspan(1))
    bed_ = overlay(sample(checked_heights(map, open(map), settings), false), bed_);
  if (settings["posdown"].flag()) bed_ = negated(bed_);
}

void Terrain::lay_grid(const Setting& settings, const Raster& first) {
  grid_.dx = settings.number_or("dx", first.x.spacing);
  grid_.x0 = settings.number_or("xo", first.x.low_edge());
  grid_.y0 = settings.number_or("yo", first.y.low_edge());
  asked_xmax_ = settings.number_or("xmax", first.x.high_edge());
  asked_ymax_ = settings.number_or("ymax", first.y.high_edge());
  const auto cells = [&](double from, double to, const char* low_key, const char* high_key,
                         const char* count_key) {
    if (!(to > from)) {
      settings[settings.has(high_key) ? high_key : low_key].fail(
          fmt::format("the grid would run from {:.10g} back to {:.10g}", from, to));
    }
    // Coordinates stored as float must not add a block through their rounding.
    const double count =
        std::max(std::ceil(((to - from) / grid_.dx - 0.01) / block_width), 1.) * block_width;
    if (count > double(longest_side)) {
      throw InputError(fmt::format(
          "the grid is too large for memory: with dx = {:g} m, one side has {:.3g} cells, "
          "and the limit is {}",
          grid_.dx, count, longest_side));
    }
    if (const Setting* given = settings.find(count_key);
        given != nullptr && double(given->integer()) != count) {
      context_.notify(fmt::format("{}: the edges and dx give {} cells, not {}", given->where(),
                                  count, given->integer()));
    }
    return std::int64_t(count);
  };
  grid_.nx = cells(grid_.x0, asked_xmax_, "xo", "xmax", "nx");
  grid_.ny = cells(grid_.y0, asked_ymax_, "yo", "ymax", "ny");
}

Raster Terrain::open(const Setting& map) {
  Raster raster = open_map(map, settings_, context_);
  if (!is_same_crs(raster.crs, first_crs_)) {
    map.fail(
        "its coordinate system is not the first terrain map's, and reprojecting is not built yet "
        "in Pentad");
  }
  require_overlap(map, raster);
  return raster;
}

void Terrain::require_overlap(const Setting& map, const Raster& raster) const {
  if (raster.x.high_edge() > grid_.x0 && raster.x.low_edge() < asked_xmax_ &&
      raster.y.high_edge() > grid_.y0 && raster.y.low_edge() < asked_ymax_) {
    return;
  }
  map.fail(
      fmt::format("the map covers {}, which misses the grid, whose corner is at ({:.10g}, {:.10g})",
                  extent_of(raster), grid_.x0, grid_.y0));
}

bool Terrain::is_covered_by(const Raster& raster) const {
  const auto covers = [&](const Axis& axis, double from, double to) {
    const double slack = 0.51 * std::max(axis.spacing, grid_.dx);
    return axis.low_edge() < from + slack && axis.high_edge() > to - slack;
  };
  return covers(raster.x, grid_.x0, asked_xmax_) && covers(raster.y, grid_.y0, asked_ymax_);
}

void Terrain::notice_overhang(const Setting& map, const Raster& raster) const {
  if (is_covered_by(raster)) return;
  context_.notify(
      fmt::format("{}: the map covers only {}; the rest of the grid takes the values at its edge",
                  map.where(), extent_of(raster)));
}

bool Terrain::is_on_grid(const Raster& raster) const {
  const auto aligned = [&](const Axis& axis, double centre) {
    const double shift = (axis.first - centre) / grid_.dx;
    return std::abs(axis.spacing / grid_.dx - 1) < 1e-6 &&
           std::abs(shift - std::round(shift)) < 1e-3;
  };
  return aligned(raster.x, grid_.x(0)) && aligned(raster.y, grid_.y(0));
}

FieldSource Terrain::sample(const Raster& raster, bool first) const {
  return resample(raster, {grid_.nx, grid_.x(0), grid_.dx}, {grid_.ny, grid_.y(0), grid_.dx},
                  first || is_covered_by(raster));
}

FieldSource overlay(const FieldSource& top, const FieldSource& bottom) {
  return [top, bottom](const Box& box, std::span<double> values) {
    top(box, values);
    if (std::ranges::none_of(values, [](double value) { return std::isnan(value); })) return;
    std::vector<double> below(values.size());
    bottom(box, below);
    std::ranges::transform(values, below, values.begin(), [](double upper, double lower) {
      return std::isnan(upper) ? lower : upper;
    });
  };
}

FieldSource with_flat_rim(const FieldSource& source, const Grid& grid) {
  return [source, grid](const Box& box, std::span<double> values) {
    const auto inner_x = [&](std::int64_t x) {
      return std::clamp<std::int64_t>(x, 1, grid.nx - 2);
    };
    const auto inner_y = [&](std::int64_t y) {
      return std::clamp<std::int64_t>(y, 1, grid.ny - 2);
    };
    const Box inner = Box::plane(inner_x(box.begin[0]), inner_x(box.end[0] - 1) + 1,
                                 inner_y(box.begin[1]), inner_y(box.end[1] - 1) + 1);
    std::vector<double> given(inner.size());
    source(inner, given);
    double* value = values.data();
    for (std::int64_t y = box.begin[1]; y < box.end[1]; ++y) {
      const double* row = &given[(inner_y(y) - inner.begin[1]) * inner.extent(0)];
      for (std::int64_t x = box.begin[0]; x < box.end[0]; ++x)
        *value++ = row[inner_x(x) - inner.begin[0]];
    }
  };
}

}  // namespace pentad::flood
