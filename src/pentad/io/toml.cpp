#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <ranges>
#include <sstream>

#include "pentad/core/error.hpp"
#include "pentad/io/setting.hpp"
#include "pentad/io/text.hpp"

namespace pentad {
namespace {

Setting convert(std::string_view name, const toml::node& node, Origin origin) {
  if (!origin.overrides) origin.line = int(node.source().begin.line);
  Setting setting{std::string(name), Setting::Table(), origin};
  node.visit([&]<class Node>(const Node& held) {
    if constexpr (toml::is_table<Node>) {
      for (const auto& [key, child] : held) setting.children.push_back(convert(key, child, origin));
      std::ranges::stable_sort(setting.children, {},
                               [](const Setting& child) { return child.origin.line; });
    } else if constexpr (toml::is_array<Node>) {
      setting.value = Setting::List();
      for (const auto& child : held) setting.children.push_back(convert(name, child, origin));
    } else if constexpr (toml::is_date<Node> || toml::is_time<Node> || toml::is_date_time<Node>) {
      setting.value = (std::ostringstream() << held).str();
    } else {
      setting.value = *held;
    }
  });
  return setting;
}

}  // namespace

Setting parse_toml(std::string_view text, const std::string& file_name) {
  try {
    Setting root = convert("", toml::parse(text), {file_name});
    root.origin.line = 0;
    return root;
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: not valid TOML: {}", file_name, error.source().begin.line,
                                 error.description()));
  }
}

Setting parse_override(std::string_view assignment, const std::string& flag) {
  const std::size_t equals = assignment.find('=');
  const std::vector<std::string_view> keys = split(assignment.substr(0, equals), ".");
  if (equals == std::string_view::npos || keys.size() > 8 || std::ranges::count(keys, "") > 0) {
    throw InputError(fmt::format("{}: expected KEY=VALUE, not {}", flag, excerpt(assignment)));
  }
  const Origin origin{flag, 0, true};
  const std::string_view text = trim(assignment.substr(equals + 1));
  Setting setting{std::string(keys.back()), std::string(unquote(text)), origin};
  if (text.starts_with('[') || text.starts_with('{')) {
    try {
      setting =
          convert(keys.back(), *toml::parse(fmt::format("value = {}", text)).get("value"), origin);
    } catch (const toml::parse_error& error) {
      setting.fail(fmt::format("not valid TOML: {}", error.description()));
    }
  }
  for (std::size_t depth = keys.size() - 1; depth-- > 0;) {
    setting = {std::string(keys[depth]), Setting::Table(), origin, {setting}};
  }
  return setting;
}

}  // namespace pentad
