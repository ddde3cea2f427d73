#include "pentad/flood/case/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pentad::flood {
namespace {

constexpr int longest_picture_side = 1600;
constexpr int legend_height = 44;
constexpr int legend_width = 420;
constexpr Colour paper{255, 255, 255};

/// A field, averaged over squares of `factor` cells.
struct Coarse {
  int width;
  int height;
  std::vector<double> values;

  [[nodiscard]] double at(int x, int y) const {
    return values[std::size_t(std::clamp(y, 0, height - 1)) * width + std::clamp(x, 0, width - 1)];
  }
  /// Bilinear, in units of its cells; beside a gap, the nearest cell.
  [[nodiscard]] double between(double x, double y) const {
    const int i = int(std::floor(x - 0.5));
    const int j = int(std::floor(y - 0.5));
    const double value =
        std::lerp(std::lerp(at(i, j), at(i + 1, j), x - 0.5 - i),
                  std::lerp(at(i, j + 1), at(i + 1, j + 1), x - 0.5 - i), y - 0.5 - j);
    return std::isnan(value) ? at(int(x), int(y)) : value;
  }
};

Coarse read_coarse(Simulation& simulation, const Grid& grid, Quantity quantity, int window,
                   int factor) {
  Coarse field{int((grid.nx + factor - 1) / factor), int((grid.ny + factor - 1) / factor)};
  field.values.resize(std::size_t(field.width) * field.height);
  std::vector<double> counts(field.values.size());
  const auto add = [&](const Box& rows, std::span<const double> values) {
    for (std::int64_t i = 0; i < rows.size(); ++i) {
      if (std::isnan(values[i])) continue;
      const std::int64_t place =
          (rows.begin[1] + i / grid.nx) / factor * field.width + i % grid.nx / factor;
      field.values[place] += values[i];
      ++counts[place];
    }
  };
  simulation.read(quantity, add, window);
  std::ranges::transform(field.values, counts, field.values.begin(), std::divides());
  return field;
}

Colour mix(Colour a, Colour b, double share) {
  std::ranges::transform(a, b, a.begin(), [&](double from, double to) {
    return std::lround(std::lerp(from, to, share));
  });
  return a;
}

Colour water_colour(double share) {
  constexpr std::array<Colour, 4> ramp{
      {{170, 225, 240}, {65, 160, 220}, {25, 85, 180}, {20, 20, 95}}};
  const double position = std::clamp(share, 0., 1.) * 3;
  const int stop = std::min(int(position), 2);
  return mix(ramp[stop], ramp[stop + 1], position - stop);
}

/// Lit from the north-west, with slopes stretched so that gentle ground shows too.
Coarse shading(const Coarse& bed) {
  Coarse light = bed;
  double total = 0;
  for (int y = 0; y < bed.height; ++y) {
    for (int x = 0; x < bed.width; ++x) {
      const double facing =
          (bed.at(x + 1, y) - bed.at(x - 1, y)) - (bed.at(x, y + 1) - bed.at(x, y - 1));
      total +=
          std::abs(light.values[std::size_t(y) * bed.width + x] = std::isnan(facing) ? 0 : facing);
    }
  }
  const double scale = std::max(3 * total / double(light.values.size()), 1e-12);
  for (double& value : light.values) value = 0.62 + 0.36 * std::tanh(value / scale);
  return light;
}

void draw_text(Image& image, int left, int top, std::string_view text) {
  constexpr std::string_view letters = "0123456789.m";
  // Five rows of three dots, an octal digit each.
  constexpr std::array glyphs{075557, 026227, 071747, 071717, 055711, 074717,
                              074757, 071111, 075757, 075717, 000002, 007755};
  constexpr int dot = 4;
  for (const char letter : text) {
    const std::size_t index = letters.find(letter);
    for (int y = 0; index != std::string_view::npos && y < 5 * dot; ++y) {
      for (int x = 0; x < 3 * dot && left + x < image.width; ++x) {
        if ((glyphs[index] >> (14 - y / dot * 3 - x / dot) & 1) != 0)
          image.at(left + x, top + y) = {40, 40, 40};
      }
    }
    left += 4 * dot;
  }
}

void draw_legend(Image& image, double deepest) {
  constexpr int left = 36;
  constexpr int length = 240;
  const int top = image.height - legend_height + 12;
  draw_text(image, left - 22, top, "0");
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < length; ++x) image.at(left + x, top + y) = water_colour(double(x) / length);
  }
  draw_text(image, left + length + 10, top, fmt::format("{:.{}f} m", deepest, deepest < 1 ? 3 : 1));
}

}  // namespace

Image draw_flood_map(Simulation& simulation, const Model& model, int window) {
  const int side = int(std::max(model.grid.nx, model.grid.ny));
  const int factor = (side + longest_picture_side - 1) / longest_picture_side;
  const int zoom = std::max(longest_picture_side / side, 1);
  const Coarse bed = read_coarse(simulation, model.grid, Quantity::bed, window, factor);
  const Coarse depth = read_coarse(simulation, model.grid, Quantity::max_depth, window, factor);
  const Coarse light = shading(bed);
  double deepest = model.film_depth;
  for (const double value : depth.values) deepest = std::fmax(deepest, value);
  const double shallowest =
      std::max(model.film_depth, std::min(deepest / 100, model.wet_threshold));

  Image image{std::max(bed.width * zoom, legend_width), bed.height * zoom + legend_height};
  image.pixels.assign(std::size_t(image.width) * image.height, paper);
  for (int row = 0; row < bed.height * zoom; ++row) {
    for (int column = 0; column < bed.width * zoom; ++column) {
      const double x = (column + 0.5) / zoom;
      const double y = bed.height - (row + 0.5) / zoom;
      const double water = depth.between(x, y);
      if (std::isnan(water)) continue;
      const Colour ground = mix({60, 55, 45}, {255, 252, 238}, light.between(x, y));
      image.at(column, row) =
          water > shallowest ? mix(ground, water_colour(water / deepest), 0.92) : ground;
    }
  }
  draw_legend(image, deepest);
  return image;
}

}  // namespace pentad::flood
