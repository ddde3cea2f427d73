#pragma once

#include <filesystem>

#include "pentad/core/series.hpp"

namespace pentad {

struct SeriesFile {
  /// The first two columns: time in seconds, and value.
  Series series;
  std::size_t columns = 0;
};

/// Reads columns between tabs, spaces, commas or semicolons. It passes over `#` comments, empty
/// rows, and titles and headers above the first row of numbers.
SeriesFile read_series(const std::filesystem::path& file);

}  // namespace pentad
