#include "pentad/io/setting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "pentad/core/error.hpp"

namespace pentad {

const Setting* Setting::find(std::string_view key) const {
  const auto found = std::ranges::find(children, key, &Setting::name);
  return found == children.end() ? nullptr : &*found;
}

const Setting& Setting::operator[](std::string_view key) const {
  const Setting* const found = find(key);
  if (found == nullptr) fail(fmt::format("`{}` is missing", key));
  return *found;
}

double Setting::number_or(std::string_view key, double otherwise) const {
  const Setting* const found = find(key);
  return found == nullptr ? otherwise : found->number();
}

void Setting::put(Setting setting) {
  const auto found = std::ranges::find(children, setting.name, &Setting::name);
  (found == children.end() ? children.emplace_back() : *found) = std::move(setting);
}

std::string Setting::where() const {
  std::string place = origin.source;
  if (origin.line > 0) place += fmt::format(":{}", origin.line);
  if (!place.empty() && !name.empty()) place += ": ";
  return place + name;
}

void Setting::fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}", where(), message));
}

Json Setting::to_json() const {
  return std::visit(
      [&]<class T>(const T& held) -> Json {
        if constexpr (std::is_same_v<T, Table>) {
          Json table = Json::object();
          for (const Setting& child : children) table[child.name] = child.to_json();
          return table;
        } else if constexpr (std::is_same_v<T, List>) {
          Json list = Json::array();
          for (const Setting& child : children) list.push_back(child.to_json());
          return list;
        } else {
          return held;
        }
      },
      value);
}

}  // namespace pentad
