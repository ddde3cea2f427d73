#pragma once

#include "pentad/run/solver.hpp"

namespace pentad::flood {

std::unique_ptr<Case> make_case(const Setting& settings, Context& context);

}  // namespace pentad::flood
