#include "pentad/flood/case/map_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pentad/flood/case/keys.hpp"
#include "pentad/io/io_thread.hpp"
#include "pentad/io/text.hpp"

namespace pentad::flood {
namespace {

using enum Netcdf::Type;

std::string name_in_file(const Variable& variable) { return std::string(variable.name) + "_P0"; }

void write_line(Netcdf& file, int variable, const std::vector<double>& values) {
  file.write(variable, {0}, {values.size()}, values);
}

int define_axis(Netcdf& file, const char* name, const std::string& axis,
                const std::vector<double>& centres) {
  const int dimension = file.add_dimension(name, centres.size());
  const int variable = file.add_variable(name, float64, {dimension});
  file.set(variable, "axis", axis);
  file.set(variable, "standard_name", fmt::format("projection_{}_coordinate", lower(axis)));
  file.set(variable, "units", "m");
  write_line(file, variable, centres);
  return dimension;
}

}  // namespace

MapFile::MapFile(const Setting& settings, const Grid& grid, bool is_root)
    : settings_(settings), grid_(grid), is_root_(is_root) {
  for (const Setting& name : settings["outvars"].children) {
    const Variable* const variable = &variable_named(name.text());
    if (std::ranges::count(variables_, variable) == 0) variables_.push_back(variable);
  }
}

void MapFile::create(const std::filesystem::path& path, const std::string& crs,
                     Simulation& simulation) {
  const std::int64_t columns = grid_.nx / block_width;
  std::vector<bool> active(is_root_ ? columns * (grid_.ny / block_width) : 0);
  simulation.read(Quantity::bed, [&](const Box& rows, std::span<const double> bed) {
    for (std::int64_t y = 0; y < rows.extent(1); ++y) {
      for (std::int64_t x = 0; x < grid_.nx; ++x) {
        if (!std::isnan(bed[y * grid_.nx + x]))
          active[(rows.begin[1] + y) / block_width * columns + x / block_width] = true;
      }
    }
  });
  if (!is_root_) return;
  io_thread::call([&] {
    Netcdf file(path, Netcdf::Mode::create);
    define_grid(file, crs);
    define_blocks(file, active);
    file.add_variable("BGFlood", int32, {});
    record_settings(file);
    file.sync();
  });
  open_for_records(path);
}

void MapFile::define_grid(Netcdf& file, const std::string& crs) const {
  const int times = file.add_dimension("time", Netcdf::unlimited);
  const int time = file.add_variable("time", float64, {times});
  file.set(time, "standard_name", "time");
  file.set(time, "units", "seconds since 2000-01-01T00:00:00");
  file.set(time, "axis", "T");

  std::vector<double> xs(grid_.nx);
  std::vector<double> ys(grid_.ny);
  for (std::int64_t i = 0; i < grid_.nx; ++i) xs[i] = grid_.x(i);
  for (std::int64_t j = 0; j < grid_.ny; ++j) ys[j] = grid_.y(j);
  const int columns = define_axis(file, "xx_P0", "X", xs);
  const int rows = define_axis(file, "yy_P0", "Y", ys);

  const int mapping = file.add_variable("crs", int32, {});
  file.set(mapping, "grid_mapping_name", "projected");
  for (const char* attribute : {"crs_wkt", "spatial_ref"})
    file.set(mapping, attribute, crs.empty() ? "no_crs" : crs);

  const std::size_t chunk_rows = std::clamp<std::size_t>((1 << 18) / xs.size(), 1, ys.size());
  for (const Variable* variable : variables_) {
    // Float would blur a time late in a long run.
    const Netcdf::Type type = variable->is_time() ? float64 : float32;
    const int map = file.add_variable(name_in_file(*variable), type, {times, rows, columns},
                                      {1, chunk_rows, xs.size()});
    file.set(map, "missingvalue", Netcdf::fill_value, type);
    file.set(map, "standard_name", variable->standard_name);
    file.set(map, "long_name", variable->long_name);
    file.set(map, "units", variable->units);
    file.set(map, "grid_mapping", "crs");
  }

  for (const char* level : {"maxlevel", "minlevel"}) file.set(Netcdf::global, level, 0, int32);
  file.set(Netcdf::global, "xmin", grid_.x0);
  file.set(Netcdf::global, "xmax", grid_.x1());
  file.set(Netcdf::global, "ymin", grid_.y0);
  file.set(Netcdf::global, "ymax", grid_.y1());
  file.set(Netcdf::global, "Conventions", "CF-1.11");
  file.set(Netcdf::global, "source", "Pentad");
}

void MapFile::define_blocks(Netcdf& file, const std::vector<bool>& active) const {
  std::vector<double> ids;
  std::vector<double> xs;
  std::vector<double> ys;
  for (std::int64_t block = 0, y = 0; y < grid_.ny; y += block_width) {
    for (std::int64_t x = 0; x < grid_.nx; x += block_width) {
      if (!active[block++]) continue;
      ids.push_back(double(ids.size()));
      xs.push_back(grid_.x(x));
      ys.push_back(grid_.y(y));
    }
  }
  const int blocks = file.add_dimension("blockid", ids.size());
  const auto add = [&](const char* name, Netcdf::Type type, const std::vector<double>& values) {
    write_line(file, file.add_variable(name, type, {blocks}), values);
  };
  add("blockid", int32, ids);
  add("blockxo", float64, xs);
  add("blockyo", float64, ys);
  add("blockwidth", float32, std::vector(ids.size(), grid_.dx));
  add("blocklevel", int32, std::vector(ids.size(), 0.));
  add("blockstatus", int32, std::vector(ids.size(), 1.));
}

void MapFile::record_settings(Netcdf& file) const {
  const int holder = file.variable("BGFlood");
  for (const Key& key : schema()) {
    const Setting* const setting = settings_.find(key.name);
    if (setting == nullptr) continue;
    if (setting->is<double>()) file.set(holder, key.name, setting->number());
    if (setting->is<std::int64_t>()) file.set(holder, key.name, double(setting->integer()));
    if (setting->is<bool>()) file.set(holder, key.name, setting->flag(), int32);
    if (setting->is<std::string>()) file.set(holder, key.name, setting->text());
  }
  file.set(holder, "doubleprecision", settings_["precision"].text() == "double", int32);
  for (const auto& [name, value] : {std::pair{"dx", grid_.dx},
                                    {"xo", grid_.x0},
                                    {"yo", grid_.y0},
                                    {"xmax", grid_.x1()},
                                    {"ymax", grid_.y1()},
                                    {"nx", double(grid_.nx)},
                                    {"ny", double(grid_.ny)}}) {
    file.set(holder, name, value);
  }
}

void MapFile::reopen(const std::filesystem::path& path, std::size_t records,
                     std::size_t final_records) {
  records_ = records;
  if (!is_root_) return;
  require_file(path);
  io_thread::call([&] {
    Netcdf file(path, Netcdf::Mode::update);
    const std::size_t present = file.dimensions(file.variable("time"))[0].length;
    if (present < records || present > final_records) {
      throw InputError(
          fmt::format("cannot resume: {} has {} records, but the checkpoint follows record {} and "
                      "the run would "
                      "end with {}",
                      path.string(), present, records, final_records));
    }
    record_settings(file);
    file.sync();
  });
  open_for_records(path);
}

void MapFile::open_for_records(const std::filesystem::path& path) {
  std::vector<std::string> names{"time"};
  for (const Variable* variable : variables_) names.push_back(name_in_file(*variable));
  file_.emplace(path, names);
}

void MapFile::append(Simulation& simulation) {
  for (const Variable* variable : variables_) {
    simulation.read(variable->quantity,
                    file_ ? file_->field(name_in_file(*variable), records_) : nullptr);
  }
  if (file_) file_->finish_record("time", records_, simulation.time());
  ++records_;
}

}  // namespace pentad::flood
