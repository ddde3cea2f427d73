#pragma once

#include "pentad/flood/case/hot_start.hpp"

namespace pentad::flood {

struct Inputs {
  Model model;
  std::string crs;
  EarlierStatistics earlier_statistics;
};

/// The model that validated settings describe. Maps stay open, and are read when they are needed.
Inputs read_inputs(const Setting& settings, Context& context);

}  // namespace pentad::flood
