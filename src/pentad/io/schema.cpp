#include "pentad/io/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "pentad/io/text.hpp"

namespace pentad {
namespace {

using enum Key::Kind;
using Entries = std::vector<Setting>;

bool contains(const std::vector<std::string>& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

/// Any single value, as it could have been typed.
std::string as_text(const Setting& given) {
  return std::visit(
      [&]<class T>(const T& held) -> std::string {
        if constexpr (std::is_empty_v<T>) {
          given.fail("expected a single value, not a list or a table");
        } else {
          return fmt::format("{}", held);
        }
      },
      given.value);
}

std::optional<bool> parse_flag(std::string_view typed) {
  if (contains({"1", "true", "yes", "on"}, lower(typed))) return true;
  if (contains({"0", "-1", "false", "no", "off"}, lower(typed))) return false;
  return std::nullopt;
}

std::string describe(const Range& range) {
  std::vector<std::string> limits;
  if (std::isfinite(range.low))
    limits.push_back(fmt::format("{} {:g}", range.excludes_low ? "above" : "at least", range.low));
  if (std::isfinite(range.high)) limits.push_back(fmt::format("at most {:g}", range.high));
  return fmt::format("{}{}", limits.empty() ? "" : ", ", fmt::join(limits, " and "));
}

std::string field_names(const Key& key) {
  std::vector<std::string_view> names;
  names.reserve(key.fields.size());
  for (const Key& field : key.fields) names.emplace_back(field.name);
  return fmt::format("{}", fmt::join(names, ","));
}

double to_number(const Setting& given, const Key& key) {
  const std::string typed = as_text(given);
  const std::optional<double> value = parse_number(typed);
  const Range& range = key.range;
  if (value && (range.excludes_low ? *value > range.low : *value >= range.low) &&
      *value <= range.high &&
      (key.kind == number || (*value == std::floor(*value) && std::abs(*value) < 0x1p53))) {
    return *value;
  }
  const bool has_comma = !value && parse_number(replace_all(typed, ",", ""));
  given.fail(fmt::format("expected a {}number{}, not {}{}", key.kind == integer ? "whole " : "",
                         describe(range), excerpt(typed),
                         has_comma ? "; write numbers with a decimal point and no commas" : ""));
}

std::string to_choice(const Setting& given, const Key& key) {
  std::string typed = as_text(given);
  if (contains(key.choices, typed)) return typed;
  if (contains(key.unbuilt_choices, typed))
    given.fail(fmt::format("{} is not built yet in Pentad", excerpt(typed)));
  std::vector<std::string> alike;
  std::ranges::copy_if(key.choices, std::back_inserter(alike),
                       [&](const std::string& word) { return lower(word) == lower(typed); });
  if (alike.size() == 1) return alike[0];
  if (alike.size() > 1)
    given.fail(fmt::format("{} could be `{}`; letter case tells them apart", excerpt(typed),
                           fmt::join(alike, "` or `")));
  given.fail(fmt::format("expected one of {}, not {}{}", fmt::join(key.choices, ", "),
                         excerpt(typed), suggestion(typed, key.choices)));
}

Setting to_table(const Setting& given, const Key& key) {
  if (given.is<Setting::Table>()) return given;
  const std::string typed = as_text(given);
  std::vector<std::string_view> parts = split(typed, ",");
  if (parts.size() > 1 && parts.back().empty()) parts.pop_back();
  Setting fields{given.name, Setting::Table(), given.origin};
  const auto needed = std::size_t(std::ranges::count_if(key.fields, &Key::required));
  const auto refuse = [&] {
    given.fail(fmt::format("expected {}, not {}", field_names(key), excerpt(typed)));
  };
  if (parts.size() > key.fields.size() || parts.size() < needed) refuse();
  for (const std::string_view part : parts) {
    const std::string name =
        key.field_for ? key.field_for(part) : key.fields[fields.children.size()].name;
    if (fields.has(name)) refuse();
    fields.children.push_back({name, std::string(unquote(part)), given.origin});
  }
  return fields;
}

Setting validate_table(const Setting& given, const Schema& schema, const std::string& prefix);

Setting convert(const Setting& given, const Key& key) {
  Setting setting{key.name, Setting::Table(), given.origin};
  switch (key.kind) {
    case number: setting.value = to_number(given, key); break;
    case integer: setting.value = std::int64_t(to_number(given, key)); break;
    case choice: setting.value = to_choice(given, key); break;
    case table:
      setting.children =
          validate_table(to_table(given, key), key.fields, given.name + ".").children;
      break;
    case flag:
      if (const auto value = parse_flag(as_text(given))) {
        setting.value = *value;
        break;
      }
      given.fail(
          fmt::format("expected true or false (or 1 or 0), not {}", excerpt(as_text(given))));
    default:
      if (as_text(given).empty()) given.fail("the value is empty");
      setting.value = as_text(given);
  }
  return setting;
}

/// Later entries change fields of a table, or replace any other value.
Setting merge(const Setting& earlier, const Setting& later, const Key& key) {
  if (key.kind != table || !later.is<Setting::Table>()) return later;
  Setting merged = to_table(earlier, key);
  merged.children.insert(merged.children.end(), later.children.begin(), later.children.end());
  return merged;
}

/// Handles an override such as river.0.x1, and says whether `entry` was one.
bool change_item(Entries& items, const Setting& entry, const Key& key) {
  if (!entry.origin.overrides || !entry.is<Setting::Table>() || entry.children.size() != 1)
    return false;
  Setting change = entry.children[0];
  const std::optional<double> index = parse_number(change.name);
  if (!index) return false;
  if (*index < 0 || *index >= double(items.size())) {
    entry.fail(fmt::format("there is no item {}; the list has {}, counted from 0", change.name,
                           items.size()));
  }
  change.name = entry.name;
  items[std::size_t(*index)] = merge(items[std::size_t(*index)], change, key);
  return true;
}

Setting convert_list(const Entries& entries, const Key& key) {
  Entries items;
  bool overridden = false;
  for (const Setting& entry : entries) {
    if (change_item(items, entry, key)) continue;
    if (entry.origin.overrides && !std::exchange(overridden, true)) items.clear();
    if (entry.is<Setting::List>()) {
      items.insert(items.end(), entry.children.begin(), entry.children.end());
    } else if (key.kind == choice) {
      const std::string typed = as_text(entry);
      for (const std::string_view word : split(typed, ", \t")) {
        if (!word.empty()) items.push_back({entry.name, std::string(unquote(word)), entry.origin});
      }
    } else {
      items.push_back(entry);
    }
  }
  Setting list{key.name, Setting::List(), entries.empty() ? Origin() : entries.back().origin};
  for (const Setting& item : items) list.children.push_back(convert(item, key));
  return list;
}

void refuse_unless_neutral(const Setting& given, const Key& key) {
  if (key.fallback && !given.is<Setting::Table>() && !given.is<Setting::List>()) {
    const std::string typed = as_text(given);
    const std::optional<double> value = parse_number(typed);
    const bool is_flag = *key.fallback == "false" || *key.fallback == "true";
    if (is_flag ? parse_flag(typed) == parse_flag(*key.fallback)
                : value && value == parse_number(*key.fallback))
      return;
  }
  given.fail(fmt::format("this key is not built yet in Pentad{}",
                         key.fallback ? fmt::format(", and can only be {}", *key.fallback) : ""));
}

[[noreturn]] void refuse_unknown(const Setting& entry, std::string_view name,
                                 const Schema& schema) {
  std::vector<std::string> known;
  for (const Key& key : schema) known.push_back(key.name);
  for (const Key& key : schema) known.insert(known.end(), key.aliases.begin(), key.aliases.end());
  entry.fail("unknown key" + suggestion(name, known));
}

Setting validate_table(const Setting& given, const Schema& schema, const std::string& prefix) {
  std::map<const Key*, Entries> by_key;
  for (const Setting& child : given.children) {
    Setting entry = child;
    entry.name = prefix + child.name;
    const Key* const key = find_key(schema, child.name);
    if (key == nullptr) refuse_unknown(entry, child.name, schema);
    if (key->kind == unbuilt) refuse_unless_neutral(entry, *key);
    by_key[key].push_back(std::move(entry));
  }

  Setting valid{given.name, Setting::Table(), given.origin};
  for (const Key& key : schema) {
    if (key.kind == unbuilt) continue;
    Entries& entries = by_key[&key];
    if (entries.empty() && key.fallback) entries.push_back({key.name, *key.fallback});
    const bool all_optional =
        key.kind == table && std::ranges::all_of(key.fields, [](const Key& field) {
          return field.fallback.has_value();
        });
    if (entries.empty() && all_optional && !key.many)
      entries.push_back({key.name, Setting::Table()});
    if (key.many) {
      valid.children.push_back(convert_list(entries, key));
    } else if (!entries.empty()) {
      Setting last = entries[0];
      for (const Setting& entry : std::span(entries).subspan(1)) last = merge(last, entry, key);
      valid.children.push_back(convert(last, key));
    }
    if (key.required && (key.many ? valid.children.back().children.empty() : entries.empty())) {
      given.fail(fmt::format("`{}` is missing. {}", key.name, key.doc));
    }
  }
  return valid;
}

std::string quoted_list(const std::vector<std::string>& words) {
  return words.empty() ? "" : fmt::format("`{}`", fmt::join(words, "`, `"));
}

std::string describe_row(const Key& key, const std::string& prefix) {
  const std::array kinds{"number", "whole number", "true or false", "text"};
  std::string type = key.kind == choice  ? quoted_list(key.choices)
                     : key.kind == table ? fmt::format("`{}`", field_names(key))
                                         : kinds[int(key.kind)] + describe(key.range);
  if (key.many) type = "list of " + type;
  const std::string fallback = key.fallback   ? fmt::format("`{}`", *key.fallback)
                               : key.required ? "required"
                                              : "";
  std::string rows = fmt::format("| `{}{}` | {} | {} | {} | {} |\n", prefix, key.name, type,
                                 fallback, key.doc, quoted_list(key.aliases));
  for (const Key& field : key.fields) {
    if (!field.doc.empty()) rows += describe_row(field, key.name + ".");
  }
  return rows;
}

}  // namespace

const Key* find_key(const Schema& schema, std::string_view name) {
  const auto exact = std::ranges::find(schema, name, &Key::name);
  if (exact != schema.end()) return &*exact;
  const auto matches = [typed = lower(name)](const std::string& known) {
    return lower(known) == typed;
  };
  for (const Key& key : schema) {
    if (matches(key.name) || std::ranges::any_of(key.aliases, matches)) return &key;
  }
  return nullptr;
}

Setting validate(const Setting& given, const Schema& schema) {
  return validate_table(given, schema, "");
}

std::string describe(const Schema& schema) {
  std::string built = "| Key | Value | Default | Meaning | Other names |\n|---|---|---|---|---|\n";
  std::string missing;
  for (const Key& key : schema) {
    if (key.kind != unbuilt) {
      built += describe_row(key, "");
    } else {
      missing +=
          fmt::format("| `{}` | {} | {} |\n", key.name,
                      key.fallback ? quoted_list({*key.fallback}) : "", quoted_list(key.aliases));
    }
  }
  if (missing.empty()) return built;
  return built +
         "\n## Not built yet\n\nEach of these is an error, unless it has the value that changes "
         "nothing.\n\n"
         "| Key | Accepted value | Other names |\n|---|---|---|\n" +
         missing;
}

}  // namespace pentad
