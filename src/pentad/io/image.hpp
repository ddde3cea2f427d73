#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace pentad {

using Colour = std::array<std::uint8_t, 3>;

struct Image {
  int width = 0;
  int height = 0;
  /// By rows, from the top.
  std::vector<Colour> pixels;

  Colour& at(int x, int y) { return pixels[std::size_t(y) * width + x]; }
};

void write_png(const std::filesystem::path& file, Image image);

}  // namespace pentad
