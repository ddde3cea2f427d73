// Text as people save and type it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pentad {

inline constexpr std::size_t longest_text_file = std::size_t(256) << 20;

/// Throws InputError, naming the cause, unless this is a file.
void require_file(const std::filesystem::path& file);

/// A UTF-8 file, without its byte-order mark and with every line ending in '\n'.
std::string read_text(const std::filesystem::path& file);

/// The parts between separators, trimmed; empty ones are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string_view trim(std::string_view text);
/// Without one pair of surrounding quotes.
std::string_view unquote(std::string_view text);
std::string lower(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
/// In quotes, cut short and without control characters, for a message.
std::string excerpt(std::string_view text);

/// A finite number that fills the whole text, in any of C's or Fortran's decimal spellings.
std::optional<double> parse_number(std::string_view text);

/// "; did you mean `x`?" for the candidate nearest to a misspelt word, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

}  // namespace pentad
