// Maps that would open, but would not mean what their owner thinks.
#pragma once

#include "pentad/io/raster.hpp"
#include "pentad/io/setting.hpp"

namespace pentad::flood {

/// Throws unless the coordinates are metres. Naming a `crs_ref` vouches for a map without a CRS.
void require_metres(const Setting& map, const Raster& raster, const Setting& settings);

/// Throws if the heights are not in metres or may have the wrong sign. The result throws when it
/// reads a fill value that the file does not declare.
Raster checked_heights(const Setting& map, Raster raster, const Setting& settings);

}  // namespace pentad::flood
