// What a solver's settings may be. One schema validates them and writes their page of the manual.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "pentad/io/setting.hpp"

namespace pentad {

struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool excludes_low = false;
};
inline constexpr Range positive{.low = 0, .excludes_low = true};
inline constexpr Range not_negative{.low = 0};

struct Key {
  enum class Kind : std::uint8_t {
    number,
    integer,
    flag,
    text,
    /// One of `choices`.
    choice,
    /// Holds `fields`. As text, it is their values in order, between commas.
    table,
    /// A key of the parent code that is not built. It is refused unless it equals `fallback`.
    unbuilt,
  };

  std::string name;
  Kind kind = Kind::number;
  std::string doc;
  /// The default, as it would be typed.
  std::optional<std::string> fallback;
  std::vector<std::string> aliases;
  Range range;
  bool required = false;
  /// The setting is a list, to which each use of the key adds.
  bool many = false;
  bool may_change_on_resume = false;
  std::vector<std::string> choices;
  /// Choices of the parent code that are not built.
  std::vector<std::string> unbuilt_choices;
  std::vector<Key> fields;
  /// Names the field for each part of a table given as text, where that is not just their order.
  std::function<std::string(std::string_view part)> field_for;
};

using Schema = std::vector<Key>;

/// The key with this name or alias, in any letter case.
const Key* find_key(const Schema& schema, std::string_view name);

/// The tree with canonical names, types and defaults. Throws InputError at the first mistake.
Setting validate(const Setting& given, const Schema& schema);

/// Markdown tables of the keys.
std::string describe(const Schema& schema);

}  // namespace pentad
