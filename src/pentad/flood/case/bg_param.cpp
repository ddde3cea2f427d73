#include "pentad/flood/case/bg_param.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pentad/flood/case/keys.hpp"
#include "pentad/io/text.hpp"

namespace pentad::flood {
namespace {

/// A value ends at `#` or `;`, unless it is in quotes.
std::string_view without_comment(std::string_view line) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (!quoted && (line[i] == '#' || line[i] == ';')) return trim(line.substr(0, i));
  }
  return line;
}

/// Whether a line without `=` was meant as a setting, such as "endtime 100" or "cf: 0.03".
bool looks_like_setting(std::string_view line) {
  std::vector<std::string_view> words = split(line, " \t:");
  std::erase(words, "");
  if (words.size() < 2) return false;
  const bool is_key = find_key(schema(), words[0]) != nullptr;
  const bool has_value = std::ranges::any_of(words, [](std::string_view word) {
    return word.find_first_of(".0123456789") != std::string_view::npos;
  });
  std::vector<std::string> names;
  for (const Key& key : schema()) names.push_back(key.name);
  const bool is_near_key = words[0].size() > 5 && !suggestion(words[0], names).empty();
  return is_key ? words.size() == 2 || has_value : is_near_key && words.size() <= 3 && has_value;
}

}  // namespace

std::optional<Setting> read_bg_param(std::string_view text, const std::string& file_name,
                                     const Notify& notify) {
  Setting root{"", Setting::Table(), {file_name}};
  std::vector<Setting> strays;
  int number = 0;
  for (const std::string_view raw : split(text, "\n")) {
    const Origin origin{file_name, ++number};
    const std::string_view line = without_comment(raw);
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos && equals > 0) {
      const std::string_view value = unquote(trim(line.substr(equals + 1)));
      Setting setting{std::string(trim(line.substr(0, equals))), std::string(value), origin};
      // A dotted key, such as checkpoint.interval, names a field.
      if (const std::size_t dot = setting.name.find('.'); dot != std::string::npos) {
        setting = {setting.name.substr(0, dot),
                   Setting::Table(),
                   origin,
                   {{setting.name.substr(dot + 1), setting.value, origin}}};
      }
      root.children.push_back(std::move(setting));
    } else if (!line.empty()) {
      strays.push_back({"", std::string(line), origin});
    }
  }
  const auto is_known = [](const Setting& setting) {
    return find_key(schema(), setting.name) != nullptr;
  };
  if (std::ranges::none_of(root.children, is_known)) return std::nullopt;

  for (const Setting& stray : strays) {
    const bool continues_list =
        stray.text().find(',') != std::string::npos && stray.text().find(' ') == std::string::npos;
    if (looks_like_setting(stray.text()) || continues_list) {
      stray.fail(fmt::format("expected `key = value`, not {}", excerpt(stray.text())));
    }
  }
  if (!strays.empty()) {
    notify(fmt::format(
        "{}: {} is no `key = value`, and is passed over{}", strays[0].where(),
        excerpt(strays[0].text()),
        strays.size() > 1 ? fmt::format(", as are {} more lines", strays.size() - 1) : ""));
  }
  return root;
}

}  // namespace pentad::flood
