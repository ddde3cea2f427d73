#include "pentad/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <fstream>
#include <numeric>

#include "pentad/core/error.hpp"

namespace pentad {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min(
          {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

void require_file(const std::filesystem::path& file) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (std::filesystem::is_regular_file(status)) return;
  const std::string cause = error                                   ? error.message()
                            : std::filesystem::is_directory(status) ? "it is a folder"
                                                                    : "it is not a plain file";
  throw InputError(fmt::format("cannot open {}: {}", file.string(), cause));
}

std::string read_text(const std::filesystem::path& file) {
  require_file(file);
  const std::size_t size = std::filesystem::file_size(file);
  if (size > longest_text_file) {
    throw InputError(fmt::format("{} is larger than the limit of {} MiB for a text file",
                                 file.string(), longest_text_file >> 20));
  }
  std::string text(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::streamsize(size))) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  }
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format(
        "{} is not UTF-8 text; if it is UTF-16 (\"Unicode\"), save it as UTF-8", file.string()));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  text = replace_all(std::move(text), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(separators);
    parts.push_back(trim(text.substr(0, end)));
  }
  return parts;
}

std::string_view trim(std::string_view text) {
  // The last two are a no-break space, and the end-of-file mark of DOS.
  for (bool trimmed = true; trimmed;) {
    trimmed = false;
    for (const std::string_view space : {" ", "\t", "\f", "\xC2\xA0", "\x1A"}) {
      for (; text.starts_with(space); trimmed = true) text.remove_prefix(space.size());
      for (; text.ends_with(space); trimmed = true) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string_view unquote(std::string_view text) {
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') &&
                      text.find(text[0], 1) == text.size() - 1;
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  return lowered;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string replaced;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    replaced.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done == 0) return text;
  return replaced.append(text, done);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return fmt::format("`{}{}`", shown, text.size() > longest ? "..." : "");
}

std::optional<double> parse_number(std::string_view text) {
  std::string plain = replace_all(std::string(text), "\u2212", "-");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  std::ranges::replace_if(plain, [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');
  double value = 0;
  const char* const end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
  const std::string typed = lower(word.substr(0, 100));
  std::size_t least = std::max<std::size_t>(2, typed.size() / 3) + 1;
  std::string advice;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(typed, lower(candidate));
    if (distance >= least || distance >= typed.size()) continue;
    least = distance;
    advice = fmt::format("; did you mean `{}`?", candidate);
  }
  return advice;
}

}  // namespace pentad
