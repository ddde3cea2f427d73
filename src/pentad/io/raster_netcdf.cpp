#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "pentad/io/io_thread.hpp"
#include "pentad/io/netcdf.hpp"
#include "pentad/io/raster.hpp"
#include "pentad/io/text.hpp"

namespace pentad {
namespace {

struct FileAxis {
  Axis axis;
  bool descends = false;
  bool is_x = false;
  bool is_y = false;
  std::string other_unit;

  /// The first index in the file of a stretch of the ascending axis.
  [[nodiscard]] std::size_t start(std::int64_t begin, std::int64_t end) const {
    return descends ? axis.count - end : begin;
  }
  [[nodiscard]] std::int64_t within(std::int64_t i, std::int64_t count) const {
    return descends ? count - 1 - i : i;
  }
};

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower(word)) != words.end();
}

FileAxis read_axis(const Netcdf& file, const Netcdf::Dimension& dimension,
                   const std::string& file_name) {
  const auto error = [&](const char* problem) {
    return InputError(fmt::format("{}: the axis `{}` {}", file_name, dimension.name, problem));
  };
  const std::optional<int> found = file.find(dimension.name);
  if (!found || file.dimensions(*found).size() != 1)
    throw error("has no coordinate variable of that name");
  const std::size_t count = dimension.length;
  if (count < 2 || count > 1 << 26) throw error("needs from 2 to 2^26 points");
  std::vector<double> points(count);
  file.read(*found, {0}, {count}, points);

  double step = (points.back() - points[0]) / double(count - 1);
  const double rounding = file.is_float32(*found)
                              ? 0x1p-23 * std::max(std::abs(points[0]), std::abs(points.back()))
                              : 0;
  if (rounding > std::abs(step))
    throw error(
        "is stored as float, which cannot hold cells so small so far from the origin; store it as "
        "double");
  // Rounded ends must not stretch the grid: prefer a round spacing that fits as well.
  const double round_step = std::strtod(fmt::format("{:.3g}", step).c_str(), nullptr);
  if (std::abs(round_step - step) * double(count - 1) < rounding) step = round_step;
  for (std::size_t i = 0; i < count; ++i) {
    const bool even =
        std::abs(points[i] - (points[0] + double(i) * step)) < 0.02 * std::abs(step) + rounding;
    if (!even || step == 0) throw error("is not evenly spaced");
  }

  const std::string units = file.text(*found, "units");
  const std::string axis = file.text(*found, "axis");
  const bool is_angle = is_one_of(dimension.name, {"lon", "longitude", "lat", "latitude"});
  const bool in_metres = is_one_of(units, {"m", "metre", "metres", "meter", "meters"});
  return {{std::int64_t(count), std::min(points[0], points.back()), std::abs(step)},
          step < 0,
          axis == "X" || is_one_of(dimension.name, {"x", "xx", "lon", "longitude", "easting"}),
          axis == "Y" || is_one_of(dimension.name, {"y", "yy", "lat", "latitude", "northing"}),
          in_metres                   ? ""
          : units.empty() && is_angle ? "degrees"
                                      : units};
}

int choose_variable(const Netcdf& file, const std::string& wanted, const std::string& file_name) {
  std::vector<std::string> maps = file.variables();
  std::erase_if(maps, [&](const std::string& name) {
    const std::size_t rank = file.dimensions(file.variable(name)).size();
    return rank != 2 && rank != 3;
  });
  // The flood solver's own maps carry their level in their names.
  for (const std::string& name : {wanted.empty() ? "z" : wanted, wanted + "_P0"}) {
    if (std::ranges::count(maps, name) > 0) return file.variable(name);
  }
  if (wanted.empty() && maps.size() == 1) return file.variable(maps[0]);
  throw InputError(fmt::format("{} has no map `{}`; its maps are: {}. Choose one with FILE?NAME",
                               file_name, wanted.empty() ? "z" : wanted,
                               maps.empty() ? "none" : fmt::format("{}", fmt::join(maps, ", "))));
}

std::string crs_of(const Netcdf& file, int variable) {
  const std::optional<int> mapping = file.find(file.text(variable, "grid_mapping"));
  for (const char* attribute : {"crs_wkt", "spatial_ref"}) {
    const std::string text = mapping ? file.text(*mapping, attribute) : "";
    if (!text.empty() && text != "no_crs") return text;
  }
  return "";
}

Raster open(const std::filesystem::path& path, const std::string& name, std::int64_t record) {
  const std::shared_ptr<const Netcdf> file = Netcdf::open(path, Netcdf::Mode::read);
  const int variable = choose_variable(*file, name, path.string());
  file->cache_rows(variable);
  const std::vector<Netcdf::Dimension> dimensions = file->dimensions(variable);
  const bool has_time = dimensions.size() == 3;
  const auto records = std::int64_t(has_time ? dimensions[0].length : 1);
  if (has_time && (record >= records || record < -records)) {
    throw InputError(fmt::format("{} has {} records, counted from 0, so there is no record {}",
                                 path.string(), records, record));
  }
  const FileAxis slow = read_axis(*file, dimensions[dimensions.size() - 2], path.string());
  const FileAxis fast = read_axis(*file, dimensions.back(), path.string());
  const bool transposed = slow.is_x || fast.is_y;

  const auto values = [=](const Box& box, std::span<double> window) {
    const int fast_axis = transposed ? 1 : 0;
    const int slow_axis = 1 - fast_axis;
    const std::int64_t width = box.extent(fast_axis);
    const std::int64_t height = box.extent(slow_axis);
    Netcdf::Extents start{slow.start(box.begin[slow_axis], box.end[slow_axis]),
                          fast.start(box.begin[fast_axis], box.end[fast_axis])};
    Netcdf::Extents count{std::size_t(height), std::size_t(width)};
    if (has_time) {
      start.insert(start.begin(), (record + records) % records);
      count.insert(count.begin(), 1);
    }
    std::vector<double> stored(window.size());
    io_thread::call([&] { file->read(variable, start, count, stored); });
    for (std::int64_t j = 0; j < height; ++j) {
      for (std::int64_t i = 0; i < width; ++i) {
        window[transposed ? i * height + j : j * width + i] =
            stored[slow.within(j, height) * width + fast.within(i, width)];
      }
    }
  };
  return {(transposed ? slow : fast).axis,
          (transposed ? fast : slow).axis,
          crs_of(*file, variable),
          fast.other_unit,
          values,
          file->text(variable, "units"),
          lower(file->text(variable, "positive")) == "down"};
}

}  // namespace

bool is_netcdf(const std::filesystem::path& file) {
  return is_one_of(file.extension(), {".nc", ".nc4", ".cdf", ".netcdf"});
}

std::vector<std::string> netcdf_variables(const std::filesystem::path& file) {
  require_file(file);
  std::vector<std::string> names;
  io_thread::call([&] { names = Netcdf(file, Netcdf::Mode::read).variables(); });
  return names;
}

Raster open_netcdf_raster(const std::filesystem::path& file, const std::string& variable,
                          std::int64_t record) {
  require_file(file);
  Raster raster;
  io_thread::call([&] { raster = open(file, variable, record); });
  return raster;
}

}  // namespace pentad
