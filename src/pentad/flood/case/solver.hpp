#pragma once

#include "pentad/run/solver.hpp"

namespace pentad::flood {

Solver solver();

}  // namespace pentad::flood
