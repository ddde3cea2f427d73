#include "pentad/flood/case/variables.hpp"

#include <algorithm>
#include <array>

namespace pentad::flood {
namespace {

using enum Quantity;

// Names, units and standard names are those that BG_Flood's users' scripts look for.
constexpr auto variables = std::to_array<Variable>({
    {"zb", bed, "m", "ground_elevation_above_datum", "Bed level"},
    {"zs", level, "m", "water_surface_elevation", "Water level"},
    {"h", depth, "m", "water_depth", "Depth"},
    {"u", u, "m s-1", "u_velocity", "Velocity along x"},
    {"v", v, "m s-1", "v_velocity", "Velocity along y"},
    {"U", speed, "m s-1", "velocity", "Speed"},
    {"hU", discharge, "m2 s-1", "depth_velocity", "Depth times speed"},
    {"hUU", momentum_flux, "m3 s-2", "depth_velocity_squared", "Depth times speed squared"},
    {"cf", roughness, "1", "roughness", "Coefficient of the friction law"},
    {"hmax", max_depth, "m", "maximum_water_depth", "Greatest depth"},
    {"zsmax", max_level, "m", "maximum_water_elevation", "Highest water level"},
    {"umax", max_u, "m s-1", "maximum_u_velocity", "Greatest signed velocity along x"},
    {"vmax", max_v, "m s-1", "maximum_v_velocity", "Greatest signed velocity along y"},
    {"Umax", max_speed, "m s-1", "maximum_velocity", "Greatest speed"},
    {"hUmax", max_discharge, "m2 s-1", "maximum_depth_velocity", "Greatest depth times speed"},
    {"hUUmax", max_momentum_flux, "m3 s-2", "maximum_depth_velocity_squared",
     "Greatest depth times speed squared"},
    {"twet", wet_duration, "s", "wet_duration", "Time spent deeper than the wet threshold"},
    {"tarrival", arrival_time, "s", "arrival_time",
     "Model time when first deeper than the wet threshold"},
    {"thmax", peak_time, "s", "time_of_maximum_water_depth", "Model time of the greatest depth"},
    {"hmean", mean_depth, "m", "mean_water_depth", "Mean depth since the previous record"},
    {"zsmean", mean_level, "m", "mean_water_elevation",
     "Mean water level since the previous record"},
    {"umean", mean_u, "m s-1", "mean_u_velocity",
     "Mean velocity along x since the previous record"},
    {"vmean", mean_v, "m s-1", "mean_v_velocity",
     "Mean velocity along y since the previous record"},
    {"Umean", mean_speed, "m s-1", "mean_velocity", "Mean speed since the previous record"},
    {"hUmean", mean_discharge, "m2 s-1", "mean_depth_velocity",
     "Mean depth times speed since the previous record"},
    {"hUUmean", mean_momentum_flux, "m3 s-2", "mean_depth_velocity_squared",
     "Mean depth times speed squared since the previous record"},
});

}  // namespace

std::span<const Variable> all_variables() { return variables; }

const Variable& variable_named(std::string_view name) {
  return variables.at(std::ranges::find(variables, name, &Variable::name) - variables.begin());
}

}  // namespace pentad::flood
