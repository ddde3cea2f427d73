#include "pentad/flood/case/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pentad/flood/case/variables.hpp"
#include "pentad/io/series_file.hpp"
#include "pentad/io/text.hpp"

namespace pentad::flood {
namespace {

void read_numerics(const Setting& settings, const Context& context, Model& model) {
  model.start_time = settings["totaltime"].number();
  if (settings["endtime"].number() < model.start_time) {
    settings["endtime"].fail(
        fmt::format("the run would end before its start, at {:.10g} s", model.start_time));
  }
  model.mask = settings["mask"].number();
  model.gravity = settings["g"].number();
  model.dry_depth = settings["eps"].number();
  model.theta = settings["theta"].number();
  model.cfl = std::min(settings["CFL"].number(), largest_cfl);
  if (model.cfl < settings["CFL"].number()) {
    context.notify(fmt::format("{}: lowered to {}, above which the scheme is not stable",
                               settings["CFL"].where(), largest_cfl));
  }
  if (settings["dtinit"].number() > 0) model.first_step = settings["dtinit"].number();
  if (settings["VelThreshold"].number() > 0) model.speed_cap = settings["VelThreshold"].number();
  // A laboratory flume needs short steps by right, so the default gives way to the cell size.
  model.shortest_step =
      settings.number_or("dtmin", std::min(5e-4, model.cfl * model.grid.dx / 100));
}

void read_friction(const Setting& settings, Terrain& terrain, Model& model) {
  constexpr std::array laws{FrictionLaw::manning, FrictionLaw::quadratic,
                            FrictionLaw::roughness_length};
  model.friction = laws[settings["frictionmodel"].integer() + 1];
  const std::vector<Setting>& entries = settings["cf"].children;
  for (const Setting& entry : entries) {
    const bool first = &entry == entries.data();
    if (const std::optional<double> value = parse_number(entry.text())) {
      if (*value < 0) entry.fail("roughness cannot be negative");
      model.roughness = *value;
      model.roughness_map = nullptr;
    } else if (parse_number(replace_all(entry.text(), ",", "."))) {
      entry.fail(
          fmt::format("expected a number with a decimal point, not {}", excerpt(entry.text())));
    } else {
      const Raster raster = terrain.open(entry);
      if (first) terrain.notice_overhang(entry, raster);
      const FieldSource map = terrain.sample(raster, first);
      // A gap in the first map is an error later on, rather than ground without friction.
      model.roughness_map =
          first ? map
                : overlay(map, model.roughness_map ? model.roughness_map
                                                   : uniform_field(model.roughness));
    }
  }
}

Series read_forcing(const Setting& entry, const Setting& settings, Context& context) {
  const Setting& name = entry["file"];
  if (name.text().find('?') != std::string::npos || is_netcdf(name.text())) {
    entry.fail("forcing from a netCDF file is not built yet in Pentad");
  }
  const std::filesystem::path file = context.input(entry, name.text());
  SeriesFile read = blaming(entry, [&] { return read_series(file); });
  if (read.columns > 2) {
    context.notify(
        fmt::format("{} has {} columns; only the first two are used", file.string(), read.columns));
  }
  if (const auto gap = std::ranges::find(read.series, -9999., &Knot::value);
      gap != read.series.end()) {
    entry.fail(fmt::format("{} has -9999 at {:.10g} s; remove the rows that mark gaps",
                           file.string(), gap->time));
  }
  const double start = settings["totaltime"].number();
  const double end = settings["endtime"].number();
  if (read.series.front().time > start) {
    entry.fail(fmt::format("{} begins at {:.10g} s, after the run starts at {:.10g} s",
                           file.string(), read.series.front().time, start));
  }
  if (read.series.back().time < end) {
    entry.fail(fmt::format("{} ends at {:.10g} s, before endtime, {:.10g} s", file.string(),
                           read.series.back().time, end));
  }
  return std::move(read.series);
}

/// Returns the still water level: zsinit, or else the mean of the forced levels at the start.
double read_boundaries(const Setting& settings, Context& context, Model& model) {
  const double offset = settings["zsoffset"].number();
  for (Boundary& boundary : model.boundaries)
    boundary.type = BoundaryType(settings["aoibnd"].integer());
  double level_sum = 0;
  int forced = 0;
  for (const auto& [key, edge] : {std::pair{"left", Edge::left},
                                  {"right", Edge::right},
                                  {"bot", Edge::bottom},
                                  {"top", Edge::top}}) {
    const Setting* const side = settings.find(key);
    if (side == nullptr) continue;
    if (!side->has("type")) side->fail("expected a type beside the file, such as `levels.txt,2`");
    Boundary& boundary = model.boundary(edge);
    boundary.type = BoundaryType((*side)["type"].integer());
    boundary.name = side->where();
    if (!side->has("file")) continue;
    if (boundary.type < BoundaryType::level) {
      context.notify(fmt::format("{}: type {} takes no levels, so the file is not used",
                                 side->where(), int(boundary.type)));
      continue;
    }
    boundary.level = read_forcing(*side, settings, context);
    for (Knot& knot : boundary.level) knot.value += offset;
    level_sum += view_of(boundary.level).at(model.start_time);
    ++forced;
  }
  const double still = settings.has("zsinit") || forced == 0
                           ? settings.number_or("zsinit", 0) + offset
                           : level_sum / forced;
  for (Boundary& boundary : model.boundaries) {
    if (!boundary.level.empty()) continue;
    if (boundary.type >= BoundaryType::level && settings.has("hotstartfile") &&
        !settings.has("zsinit") && forced == 0) {
      settings["hotstartfile"].fail(
          "a side of type 2 or 3 without a series needs zsinit, the level that it holds");
    }
    boundary.level = {{model.start_time, still}};
  }
  return still;
}

void read_statistics(const Setting& settings, Model& model) {
  model.wet_threshold = settings["wet_threshold"].number();
  model.film_depth = settings.number_or("film_threshold", 10 * model.dry_depth);
  std::vector<Quantity>& wanted = model.windows.emplace_back();
  for (const Setting& name : settings["outvars"].children)
    wanted.push_back(variable_named(name.text()).quantity);
  if (!settings.has("picture")) return;
  // The picture shows the whole run, even where the map file's maxima restart.
  (settings["resetmax"].flag() ? model.windows.emplace_back() : wanted)
      .push_back(Quantity::max_depth);
}

}  // namespace

Inputs read_inputs(const Setting& settings, Context& context) {
  Terrain terrain(settings, context);
  Inputs inputs{{.grid = terrain.grid(), .bed = with_flat_rim(terrain.bed(), terrain.grid())},
                terrain.crs()};
  Model& model = inputs.model;
  read_numerics(settings, context, model);
  read_friction(settings, terrain, model);
  read_statistics(settings, model);
  const double still_level = read_boundaries(settings, context, model);
  if (settings.has("hotstartfile")) {
    inputs.earlier_statistics = read_hot_start(settings, terrain, context, model);
  } else {
    model.level = uniform_field(still_level);
  }

  for (const Setting& river : settings["river"].children) {
    model.rivers.push_back({read_forcing(river, settings, context), river["x1"].number(),
                            river["x2"].number(), river["y1"].number(), river["y2"].number(),
                            river.where()});
  }
  for (const Setting& gauge : settings["TSnodesout"].children) {
    model.gauges.push_back({gauge["x"].number(), gauge["y"].number(), gauge.where()});
  }
  return inputs;
}

}  // namespace pentad::flood
