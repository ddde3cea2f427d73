// The maps that `outvars` can name.
#pragma once

#include <span>
#include <string_view>

#include "pentad/flood/quantities.hpp"

namespace pentad::flood {

struct Variable {
  const char* name;
  Quantity quantity;
  const char* units;
  const char* standard_name;
  const char* long_name;

  [[nodiscard]] bool is_time() const {
    return quantity == Quantity::peak_time || quantity == Quantity::arrival_time;
  }
};

std::span<const Variable> all_variables();
const Variable& variable_named(std::string_view name);

}  // namespace pentad::flood
