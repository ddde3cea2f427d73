// The settings tree. TOML, a parent code's own input and the command line all become one.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pentad {

using Json = nlohmann::ordered_json;

struct Origin {
  /// A file's name, or a flag such as "--set"; empty for a default.
  std::string source;
  int line = 0;
  /// Whether it beats the file, rather than adding to it.
  bool overrides = false;
};

struct Setting {
  struct Table {};
  struct List {};

  /// Its key in its table. Before validation, a table may hold a key several times.
  std::string name;
  /// Text stands for any type until validation, as most formats do not say which they mean.
  std::variant<Table, List, bool, std::int64_t, double, std::string> value;
  Origin origin;
  /// Of a table or a list.
  std::vector<Setting> children;

  template <class T> [[nodiscard]] bool is() const { return std::holds_alternative<T>(value); }

  // These are for validated trees, in which types are known and defaults filled in.
  [[nodiscard]] const Setting* find(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
  const Setting& operator[](std::string_view key) const;
  [[nodiscard]] double number() const { return std::get<double>(value); }
  [[nodiscard]] std::int64_t integer() const { return std::get<std::int64_t>(value); }
  [[nodiscard]] bool flag() const { return std::get<bool>(value); }
  [[nodiscard]] const std::string& text() const { return std::get<std::string>(value); }
  [[nodiscard]] double number_or(std::string_view key, double otherwise) const;
  /// Adds the setting, in place of any with its name.
  void put(Setting setting);

  /// "file:line: key", to start a message with.
  [[nodiscard]] std::string where() const;
  /// Throws InputError.
  [[noreturn]] void fail(std::string_view message) const;

  [[nodiscard]] Json to_json() const;
};

Setting parse_toml(std::string_view text, const std::string& file_name);

/// KEY=VALUE from the command line, with a dotted key. A value in brackets or braces is TOML.
Setting parse_override(std::string_view assignment, const std::string& flag);

}  // namespace pentad
