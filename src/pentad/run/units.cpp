#include "pentad/run/units.hpp"

#include <fmt/format.h>

#include <array>

namespace pentad {

std::string format_count(double count) {
  constexpr std::array prefixes{"", "k", "M", "G", "T", "P", "E"};
  std::size_t prefix = 0;
  for (; count >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) count /= 1000;
  return fmt::format("{:.3g} {}", count, prefixes[prefix]);
}

std::string format_bytes(double bytes) { return format_count(bytes) + "B"; }

std::string format_duration(double seconds) {
  if (seconds < 99) return fmt::format("{:.2g} s", seconds);
  if (seconds < 99 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace pentad
