#pragma once

#include "pentad/io/schema.hpp"

namespace pentad::flood {

/// BG_Flood's keys, and a few of Pentad's own.
const Schema& schema();

}  // namespace pentad::flood
