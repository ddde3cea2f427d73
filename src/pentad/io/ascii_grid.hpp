#pragma once

#include <cstdint>
#include <filesystem>

namespace pentad {

/// Throws InputError unless an ESRI ASCII grid holds exactly `count` numbers. GDAL reads any other
/// word as zero, and shears a grid whose header is wrong.
void check_ascii_grid(const std::filesystem::path& file, std::int64_t count);

}  // namespace pentad
