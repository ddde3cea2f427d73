#include "pentad/flood/case/hot_start.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "pentad/flood/case/variables.hpp"
#include "pentad/flood/plan.hpp"

namespace pentad::flood {
namespace {

class HotStartFile {
public:
  HotStartFile(const Setting& settings, const Terrain& terrain, Context& context)
      : setting_(settings["hotstartfile"]),
        record_(settings["hotstep"].integer()),
        terrain_(terrain),
        file_(context.input(setting_, setting_.text())),
        names_(blaming(setting_, [&] { return netcdf_variables(file_); })) {
    if (std::ranges::any_of(
            names_, [](const std::string& name) { return name == "xx_P1" || name == "xx_N1"; })) {
      setting_.fail("a hot start from several levels of refinement is not built yet in Pentad");
    }
  }

  /// The first of these that the file has.
  [[nodiscard]] std::optional<Raster> raster(std::initializer_list<std::string> spellings) const {
    for (const std::string& name : spellings) {
      if (std::ranges::count(names_, name) + std::ranges::count(names_, name + "_P0") == 0)
        continue;
      Raster found = blaming(setting_, [&] { return open_netcdf_raster(file_, name, record_); });
      if (!terrain_.is_covered_by(found))
        setting_.fail(fmt::format("`{}` does not cover the grid", name));
      return found;
    }
    return std::nullopt;
  }

  /// The same on the grid; an empty source if there is none.
  [[nodiscard]] FieldSource find(std::initializer_list<std::string> spellings) const {
    const std::optional<Raster> found = raster(spellings);
    return found ? terrain_.sample(*found, true) : nullptr;
  }

  [[noreturn]] void fail_without_water() const {
    setting_.fail(fmt::format(
        "expected a water level (zs or eta) or a depth (h or hh), but the file has only: {}",
        fmt::join(names_, ", ")));
  }

private:
  const Setting& setting_;
  std::int64_t record_;
  const Terrain& terrain_;
  std::filesystem::path file_;
  std::vector<std::string> names_;
};

FieldSource or_else(const FieldSource& source, double value) {
  return source ? overlay(source, uniform_field(value)) : nullptr;
}

FieldSource not_below_zero(const FieldSource& depth) {
  return [depth](const Box& box, std::span<double> values) {
    depth(box, values);
    for (double& value : values) value = value > 0 ? value : 0;
  };
}

/// A source of combine(a, b).
template <class Combine>
FieldSource joined(const FieldSource& a, const FieldSource& b, Combine combine) {
  return [=](const Box& box, std::span<double> values) {
    std::vector<double> second(values.size());
    a(box, values);
    b(box, second);
    std::ranges::transform(values, second, values.begin(), combine);
  };
}

void read_water(const HotStartFile& file, const Terrain& terrain, const Context& context,
                Model& model) {
  const std::optional<Raster> bed = file.raster({"zb", "z", "ZB", "Z"});
  const std::optional<Raster> depth = file.raster({"h", "hh"});
  std::optional<Raster> level = file.raster({"zs", "eta", "ZS", "ETA"});
  if (bed) model.bed = overlay(terrain.sample(*bed, true), model.bed);
  const bool resampled = bed && !terrain.is_on_grid(*bed);
  if (resampled)
    context.notify("the hot start's bed, which is on another grid, replaces the terrain");

  // A depth keeps thin films that a level stored as float has lost, but only on its own bed.
  if (depth && (bed ? !resampled : !level)) {
    model.depth = not_below_zero(terrain.sample(*depth, true));
    return;
  }
  if (depth && bed) {
    level = depth;
    level->values = joined(bed->values, depth->values, std::plus());
  }
  if (!level) file.fail_without_water();
  // On dry ground the level is the ground's, which must not be mixed into the water's.
  const FieldSource thickness = depth ? depth->values
                                : bed ? joined(level->values, bed->values, std::minus())
                                      : uniform_field(1);
  level->values = joined(level->values, thickness, [](double height, double water) {
    return water > 0 ? height : std::nan("");
  });
  model.level = or_else(terrain.sample(*level, true), -1e30);
}

}  // namespace

EarlierStatistics read_hot_start(const Setting& settings, const Terrain& terrain, Context& context,
                                 Model& model) {
  const HotStartFile file(settings, terrain, context);
  read_water(file, terrain, context, model);
  model.u = or_else(file.find({"u", "uu", "uvel", "UVEL"}), 0);
  model.v = or_else(file.find({"v", "vv", "vvel", "VVEL"}), 0);

  EarlierStatistics earlier;
  if (settings["resetmax"].flag()) return earlier;
  std::vector<std::string> carried;
  const std::uint32_t kept = kept_for(model.windows[0]);
  const bool has_max_depth = bool(file.find({"hmax"}));
  for (const Variable& variable : all_variables()) {
    const Quantity quantity = variable.quantity;
    if (!is_peak(quantity) || (kept_for({quantity}) & ~kept) != 0) continue;
    if (quantity == (has_max_depth ? Quantity::max_level : Quantity::peak_time)) continue;
    if (const FieldSource source = file.find({variable.name})) {
      earlier.emplace_back(quantity, source);
      carried.emplace_back(variable.name);
    }
  }
  if (!carried.empty())
    context.notify(fmt::format("the hot start carries on {}", fmt::join(carried, ", ")));
  return earlier;
}

}  // namespace pentad::flood
