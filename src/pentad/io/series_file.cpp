#include "pentad/io/series_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "pentad/core/error.hpp"
#include "pentad/io/text.hpp"

namespace pentad {
namespace {

struct Row {
  int line;
  std::vector<std::string> fields;
};

/// A comma separates fields only where nothing else does; otherwise it is part of a number.
std::vector<std::string> fields_of(std::string_view raw) {
  std::string line = replace_all(replace_all(std::string(raw), "\",", "\";"), ",\"", ";\"");
  line = replace_all(replace_all(line, ", ", ";"), ",\t", ";");
  std::ranges::replace(line, '|', ';');
  const bool spaced = line.find(';') == std::string::npos && line.find(" ,") == std::string::npos &&
                      line.find_first_of(" \t") != std::string::npos;
  const char* const separators = spaced ? " \t" : line.find(';') != std::string::npos ? ";" : ",";
  std::vector<std::string> fields;
  for (const std::string_view field : split(line, separators)) {
    if (!field.empty() || !spaced) fields.emplace_back(trim(unquote(field)));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

bool starts_like_number(std::string_view field) {
  static const std::regex start("^(\\+|-|\u2212)?[.,]?[0-9]");
  return std::regex_search(std::string(field.substr(0, 8)), start);
}

/// A first row with a mistyped time must not pass for a title, nor "100-year flood" for a row.
bool is_heading(const std::vector<std::string>& fields) {
  const std::string first = lower(fields[0]);
  if (fields.size() > 1 && starts_like_number(fields[1])) {
    return first.size() > 2 && first != "nan" &&
           first.find_first_of("0123456789") == std::string::npos;
  }
  return fields.size() > 2 ? !starts_like_number(fields[2]) || !starts_like_number(first)
                           : !parse_number(first);
}

std::vector<Row> rows_of(const std::string& text) {
  std::vector<Row> rows;
  int number = 0;
  for (const std::string_view line : split(text, "\n")) {
    ++number;
    std::vector<std::string> fields = fields_of(trim(line.substr(0, line.find('#'))));
    if (fields.empty()) continue;
    if (!rows.empty() || !is_heading(fields)) rows.push_back({number, std::move(fields)});
  }
  return rows;
}

/// Whether a comma in a number, such as 1,250, could as well set off thousands.
bool could_be_thousands(const std::string& field) {
  static const std::regex grouped("[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]*)?");
  return field.size() < 40 && std::regex_match(field, grouped);
}

bool has_comma(const std::string& field) { return field.find(',') != std::string::npos; }

}  // namespace

SeriesFile read_series(const std::filesystem::path& file) {
  const std::vector<Row> rows = rows_of(read_text(file));
  if (rows.empty())
    throw InputError(fmt::format("{} has no rows of time and value", file.string()));
  const bool decimal_commas = std::ranges::any_of(rows, [](const Row& row) {
    return std::ranges::any_of(row.fields, [](const auto& field) {
      return has_comma(field) && !could_be_thousands(field);
    });
  });

  SeriesFile result{{}, rows[0].fields.size()};
  for (const Row& row : rows) {
    const auto error = [&](const std::string& message) {
      return InputError(fmt::format("{}:{}: {}", file.string(), row.line, message));
    };
    const auto number = [&](const std::string& field, const char* expected) {
      if (has_comma(field) && !decimal_commas) {
        throw error(fmt::format(
            "the comma in {} could mark decimals or thousands; use a decimal point and no commas",
            excerpt(field)));
      }
      if (const auto value = parse_number(decimal_commas ? replace_all(field, ",", ".") : field))
        return *value;
      throw error(fmt::format("expected {}, not {}", expected,
                              field.empty() ? "an empty field" : excerpt(field)));
    };
    const double time = number(row.fields[0], "a time in seconds (dates are not built yet)");
    if (row.fields.size() < 2)
      throw error("expected a time and a value, but there is only one number");
    const double value = number(row.fields[1], "a number");
    if (row.fields.size() != result.columns) {
      throw error(fmt::format("this row has {} columns, but line {} has {}", row.fields.size(),
                              rows[0].line, result.columns));
    }
    if (!result.series.empty() && time < result.series.back().time) {
      throw error(fmt::format("time runs backwards, from {:.10g} to {:.10g}",
                              result.series.back().time, time));
    }
    result.series.push_back({time, value});
  }
  return result;
}

}  // namespace pentad
