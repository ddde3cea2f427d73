#include "pentad/flood/case/keys.hpp"

#include "pentad/flood/case/variables.hpp"
#include "pentad/io/text.hpp"

namespace pentad::flood {
namespace {

using enum Key::Kind;
using Names = std::vector<std::string>;

Schema grid_keys() {
  return {
      {.name = "bathy",
       .kind = text,
       .doc = "The terrain: `file.nc?variable`, or a raster such as .asc or GeoTIFF. Later maps "
              "cover earlier ones.",
       .aliases = {"bathyfile", "bathymetry", "depfile", "depthfile", "topofile", "topo", "DEM"},
       .required = true,
       .many = true},
      {.name = "posdown",
       .kind = flag,
       .doc = "The terrain holds depths, not heights.",
       .fallback = "false"},
      {.name = "dx", .doc = "Cell size (m); by default the first map's.", .range = positive},
      {.name = "xo",
       .doc = "West edge of the grid; by default the first map's.",
       .aliases = {"xmin"}},
      {.name = "yo", .doc = "South edge, likewise.", .aliases = {"ymin"}},
      {.name = "xmax", .doc = "East edge, likewise. The grid grows to a multiple of 16 cells."},
      {.name = "ymax", .doc = "North edge, likewise."},
      {.name = "nx",
       .kind = integer,
       .doc = "Follows from the edges and `dx`; another value draws a notice."},
      {.name = "ny", .kind = integer, .doc = "Likewise."},
      {.name = "mask",
       .doc = "Blocks of 16 x 16 cells that are nowhere below this level (m) are left out.",
       .fallback = "9999"},
      {.name = "crs_ref",
       .kind = text,
       .doc = "The coordinate system to record, as well-known text; by default the first map's.",
       .aliases = {"crs", "spatialref", "spatial_ref", "wtk", "crsinfo", "crs_info"}},
  };
}

Schema physics_keys() {
  return {
      {.name = "g", .doc = "Gravity (m/s²).", .fallback = "9.81", .range = positive},
      {.name = "eps",
       .doc = "Water no deeper than this (m) does not move.",
       .fallback = "0.0001",
       .range = {1e-10, 10}},
      {.name = "CFL",
       .doc = "Courant number. Above 0.5, the limit of stability, it is lowered with a notice.",
       .fallback = "0.5",
       .range = {0, 1, true}},
      {.name = "theta", .doc = "Slope limiter: 1 damps most.", .fallback = "1.3", .range = {1, 2}},
      {.name = "frictionmodel",
       .kind = integer,
       .doc = "0: quadratic drag; -1: Manning; 1: roughness length.",
       .fallback = "0",
       .range = {-1, 1}},
      {.name = "cf",
       .kind = text,
       .doc =
           "The friction law's coefficient: a number or a map. Later entries cover earlier ones.",
       .fallback = "0.0001",
       .aliases = {"roughness", "cfmap"},
       .many = true},
      {.name = "VelThreshold",
       .doc = "A cap on speed (m/s); none unless positive.",
       .fallback = "-1",
       .aliases = {"vthresh", "vmax", "velmax"}},
      {.name = "ForceMassConserve",
       .kind = flag,
       .doc = "Volume is conserved whatever this says.",
       .aliases = {"MassConservation", "MassCon", "forcemassconservation",
                   "forcevolumeconservation", "Volumeconservation", "VolumeCon",
                   "ForceVolConserve"}},
  };
}

Schema time_keys() {
  return {
      {.name = "totaltime",
       .doc = "The time at the start (s).",
       .fallback = "0",
       .aliases = {"inittime", "starttime", "start_time", "init_time", "start", "init"}},
      {.name = "endtime",
       .doc = "The time at the end (s).",
       .aliases = {"stoptime", "end", "stop", "end_time", "stop_time"},
       .required = true,
       .may_change_on_resume = true},
      {.name = "dtinit",
       .doc = "A limit on the first step (s); automatic unless positive.",
       .fallback = "-1"},
      {.name = "dtmin",
       .doc = "The run fails if it needs shorter steps (s). By default 0.0005, or the step of a "
              "100 m/s signal if that is less.",
       .range = not_negative,
       .may_change_on_resume = true},
      {.name = "zsinit",
       .doc = "Still water level at the start (m); by default the mean of the forced boundaries, "
              "or 0.",
       .aliases = {"initzs"}},
      {.name = "zsoffset", .doc = "Added to `zsinit` and to boundary levels (m).", .fallback = "0"},
      {.name = "hotstartfile", .kind = text, .doc = "A netCDF file with the state to start from."},
      {.name = "hotstep",
       .kind = integer,
       .doc = "Its record, counted from 0; -1 is the last.",
       .fallback = "0"},
  };
}

Key side(const std::string& name, const std::string& doc, Names aliases = {}) {
  aliases.insert(aliases.begin(), {name + "bnd", name + "bndfile"});
  return {.name = name,
          .kind = table,
          .doc = doc,
          .aliases = aliases,
          .fields = {{.name = "file", .kind = text},
                     {.name = "type", .kind = integer, .range = {0, 3}}},
          .field_for = [](std::string_view part) { return parse_number(part) ? "type" : "file"; }};
}

Schema forcing_keys() {
  const Key file{.name = "file", .kind = text, .required = true};
  const auto coordinate = [](const char* name) { return Key{.name = name, .required = true}; };
  return {
      side("left",
           "The west side, in either order: a type (0 wall, 1 open, 2 level, 3 absorbing) and, for "
           "2 and 3, a series of levels."),
      side("right", "The east side, likewise."),
      side("bot", "The south side, likewise.", {"bottom"}),
      side("top", "The north side, likewise."),
      {.name = "aoibnd",
       .kind = integer,
       .doc = "The type of the other sides, and of the edges of masked or missing terrain.",
       .fallback = "0",
       .aliases = {"remainderbnd", "remainbndtype", "aoibndtype"},
       .range = {0, 3}},
      {.name = "river",
       .kind = table,
       .doc = "A series of discharges (m³/s), spread over the cells that touch a rectangle.",
       .aliases = {"rivers"},
       .many = true,
       .fields = {file, coordinate("x1"), coordinate("x2"), coordinate("y1"), coordinate("y2")}},
      {.name = "TSnodesout",
       .kind = table,
       .doc = "A gauge: the file to write, and its place.",
       .aliases = {"TSOutput"},
       .many = true,
       .fields = {file, coordinate("x"), coordinate("y")}},
  };
}

Schema output_keys() {
  Key outvars{.name = "outvars",
              .kind = choice,
              .doc = "The maps to write.",
              .fallback = "zb,zs,u,v,h",
              .many = true};
  for (const Variable& variable : all_variables()) outvars.choices.emplace_back(variable.name);
  outvars.unbuilt_choices = {
      "il",    "cl",    "hgw",   "Patm",  "datmpdx", "datmpdy", "dhdx",  "dhdy", "dzsdx", "dzsdy",
      "dzbdx", "dzbdy", "dudx",  "dudy",  "dvdx",    "dvdy",    "Fhu",   "Fhv",  "Fqux",  "Fquy",
      "Fqvx",  "Fqvy",  "Su",    "Sv",    "dh",      "dhu",     "dhv",   "hu",   "hv",    "hfu",
      "hfv",   "hau",   "hav",   "Fux",   "Fuy",     "Fvx",     "Fvy",   "vort", "hh",    "uu",
      "vv",    "hhmax", "uumax", "vvmax", "hhmean",  "uumean",  "vvmean"};
  return {
      {.name = "outfile", .kind = text, .doc = "The netCDF file of maps.", .fallback = "Output.nc"},
      outvars,
      {.name = "outputtimestep",
       .doc = "Seconds between records; with 0, only the start and the end are written.",
       .fallback = "0",
       .aliases = {"outtimestep", "outputstep"},
       .range = not_negative},
      {.name = "resetmax",
       .kind = flag,
       .doc = "Restart the maxima, `twet`, `tarrival` and `thmax` after each record.",
       .fallback = "false"},
      {.name = "wet_threshold",
       .doc = "The depth (m) above which a cell counts for `twet` and `tarrival`.",
       .fallback = "0.1",
       .range = not_negative},
      {.name = "film_threshold",
       .doc = "Water no deeper than this (m) counts as still in `umax`, `vmax` and `Umax`. By "
              "default 10 `eps`.",
       .range = not_negative},
      {.name = "picture",
       .kind = text,
       .doc = "A PNG to write at the end: the greatest depth over shaded relief."},
      {.name = "gpudevice",
       .kind = integer,
       .doc = "-1 for the CPU, or the number of a GPU. By default a GPU if there is one.",
       .aliases = {"gpu"},
       .may_change_on_resume = true},
      {.name = "doubleprecision",
       .kind = flag,
       .doc = "Compute in double precision.",
       .fallback = "false",
       .may_change_on_resume = true},
  };
}

Schema unbuilt_keys() {
  struct Entry {
    const char* name;
    std::optional<std::string> neutral;
    Names aliases;
  };
  const std::vector<Entry> entries{
      {"engine", "1"},
      {"test", "-1"},
      {"dt", "0"},
      {"rho", "1025"},
      {"Cd", "0.002"},
      {"Pa2m", "9.916e-5"},
      {"Paref", "101300"},
      {"lat", "0"},
      {"grdalpha", "0"},
      {"spherical", "false", {"geo"}},
      {"Radius", "6371220"},
      {"AOI", {}, {"aoipoly"}},
      {"initlevel", "0"},
      {"minlevel", "0"},
      {"maxlevel", "0"},
      {"Adaptation"},
      {"adaptmaxiteration", "20", {"maxiterationadapt"}},
      {"membuffer", "1.05"},
      {"conserveElevation", "false"},
      {"wetdryfix", "true", {"reminstab", "fixinstab"}},
      {"reftime", {}, {"referencetime", "timeref"}},
      {"bnd", {}, {"bndseg"}},
      {"bndtaper", "0"},
      {"bndfiltertime", "60"},
      {"bndrelaxtime", "3600"},
      {"rain", {}, {"rainfile"}},
      {"rainbnd", "false", {"rainonbnd"}},
      {"wind", {}, {"windfiles"}},
      {"atmp", {}, {"atmpfile"}},
      {"il", "0", {"Rain_il", "initialloss"}},
      {"cl", "0", {"Rain_cl", "continuousloss"}},
      {"deform"},
      {"cavity"},
      {"culvert"},
      {"Toutput"},
      {"outzone"},
      {"smallnc", "false"},
      {"scalefactor", "0.01"},
      {"addoffset", "0"},
      {"savebyblk",
       "true",
       {"writebyblk", "saveperblk", "writeperblk", "savebyblock", "writebyblock", "saveperblock",
        "writeperblock"}},
      {"outishift", "0"},
      {"outjshift", "0"},
      {"TSOfile"},
      {"TSnode"},
  };
  Schema keys;
  for (const Entry& entry : entries) {
    keys.push_back(
        {.name = entry.name, .kind = unbuilt, .fallback = entry.neutral, .aliases = entry.aliases});
  }
  return keys;
}

}  // namespace

const Schema& schema() {
  static const Schema all = [] {
    Schema keys;
    for (const Schema& group : {grid_keys(), physics_keys(), time_keys(), forcing_keys(),
                                output_keys(), unbuilt_keys()}) {
      keys.insert(keys.end(), group.begin(), group.end());
    }
    return keys;
  }();
  return all;
}

}  // namespace pentad::flood
