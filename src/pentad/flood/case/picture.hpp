#pragma once

#include "pentad/flood/simulation.hpp"
#include "pentad/io/image.hpp"

namespace pentad::flood {

/// The greatest depth over shaded relief, with a colour scale. Every rank calls; the root gets it.
Image draw_flood_map(Simulation& simulation, const Model& model, int window);

}  // namespace pentad::flood
