// The enumerations that the public interface and the kernels share.
#pragma once

#include <cstdint>

namespace pentad::flood {

enum class FrictionLaw : std::uint8_t { quadratic, manning, roughness_length };

enum class BoundaryType : std::uint8_t { wall, open, level, absorbing };

/// `mask` is the edge of masked blocks and of cells without terrain.
enum class Edge : std::uint8_t { left, right, bottom, top, mask };
inline constexpr int edge_count = 5;

/// What can be read from a simulation, cell by cell. With depth h and speed U, `discharge` is hU
/// and `momentum_flux` is hU². Everything from `max_depth` on is a statistic.
enum class Quantity : std::uint8_t {
  bed,
  roughness,
  depth,
  level,
  u,
  v,
  speed,
  discharge,
  momentum_flux,
  // Kept in the working precision, in this order.
  max_depth,
  peak_time,
  max_u,
  max_v,
  max_speed,
  max_discharge,
  max_momentum_flux,
  arrival_time,
  // Kept as sums in double, in this order.
  wet_duration,
  mean_depth,
  mean_u,
  mean_v,
  mean_speed,
  mean_discharge,
  mean_momentum_flux,
  // Derived from max_depth and mean_depth.
  max_level,
  mean_level,
};

constexpr bool is_statistic(Quantity quantity) { return quantity >= Quantity::max_depth; }

/// A maximum, a time or the wet duration: the statistics that outlast an output unless restarted.
constexpr bool is_peak(Quantity quantity) {
  return (is_statistic(quantity) && quantity <= Quantity::wet_duration) ||
         quantity == Quantity::max_level;
}

}  // namespace pentad::flood
