#include "pentad/io/ascii_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include "pentad/core/error.hpp"
#include "pentad/io/text.hpp"

namespace pentad {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_value(std::string_view word) {
  // Nearly every word is a plain decimal, and a large grid has hundreds of millions.
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  const auto marks = std::ssize(digits) - std::ranges::count_if(digits, is_digit);
  if (!digits.empty() && is_digit(digits.back()) &&
      marks == std::min<std::ptrdiff_t>(std::ranges::count(digits, '.'), 1))
    return true;
  const bool is_ascii = word.find('\xE2') == std::string_view::npos;
  return lower(digits) == "nan" || word == "null" ||
         (is_ascii && parse_number(replace_all(std::string(word), ",", ".")));
}

bool is_header(std::string_view word) {
  const std::string key = lower(word);
  return std::ranges::any_of(
      std::array{"ncols", "nrows", "xll", "yll", "cellsize", "dx", "dy", "nodata"},
      [&](const char* known) { return key.find(known) != std::string::npos; });
}

}  // namespace

void check_ascii_grid(const std::filesystem::path& file, std::int64_t count) {
  const auto is_space = [](unsigned char letter) { return letter <= ' '; };
  std::ifstream stream(file, std::ios::binary);
  std::int64_t found = 0;
  int number = 0;
  for (std::string line; std::getline(stream, line);) {
    ++number;
    bool skip = false;
    for (auto end = line.begin(), start = end;
         (start = std::find_if_not(end, line.end(), is_space)) != line.end();) {
      end = std::find_if(start, line.end(), is_space);
      const std::string_view word(start, end);
      // A header's value follows its key.
      if (std::exchange(skip, found == 0 && is_header(word)) || skip) continue;
      if (!is_value(word)) {
        throw InputError(
            fmt::format("{}:{}: expected a number, not {}; mark gaps with the NODATA_value",
                        file.string(), number, excerpt(word)));
      }
      ++found;
    }
  }
  if (found != count) {
    throw InputError(fmt::format("{} has {} values, but its ncols and nrows call for {}",
                                 file.string(), found, count));
  }
}

}  // namespace pentad
