#pragma once

#include "pentad/run/solver.hpp"

namespace pentad::flood {

/// BG_Flood's `key = value` lines. Gives nothing if no line has one of its keys.
std::optional<Setting> read_bg_param(std::string_view text, const std::string& file_name,
                                     const Notify& notify);

}  // namespace pentad::flood
