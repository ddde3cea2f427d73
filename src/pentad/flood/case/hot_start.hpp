#pragma once

#include "pentad/flood/case/terrain.hpp"

namespace pentad::flood {

using EarlierStatistics = std::vector<std::pair<Quantity, FieldSource>>;

/// Sets the model's initial water from `hotstartfile`, and its bed if the file has one. Returns the
/// file's maxima, times and wet duration, as far as the model keeps them.
EarlierStatistics read_hot_start(const Setting& settings, const Terrain& terrain, Context& context,
                                 Model& model);

}  // namespace pentad::flood
