// Small flood models, and measures of their fields.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "pentad/flood/simulation.hpp"
#include "support/targets.hpp"

namespace pentad::test {

using Field = std::vector<double>;
using Formula = std::function<double(double x, double y)>;

inline FieldSource sampled(const flood::Grid& grid, const Formula& formula) {
  return [=](const Box& box, std::span<double> values) {
    for (std::int64_t i = 0; i < box.size(); ++i) {
      values[i] = formula(grid.x(box.begin[0] + i % box.extent(0)),
                          grid.y(box.begin[1] + i / box.extent(0)));
    }
  };
}

inline Field values_of(const flood::Grid& grid, const Formula& formula) {
  Field values(grid.cells().size());
  sampled(grid, formula)(grid.cells(), values);
  return values;
}

/// Without friction, and between walls.
inline flood::Model basin(const flood::Grid& grid, const Formula& bed, const Formula& level) {
  return {.grid = grid, .bed = sampled(grid, bed), .level = sampled(grid, level), .roughness = 0};
}

inline Formula flat(double height) {
  return [=](double, double) { return height; };
}

inline std::vector<flood::Quantity> all_quantities() {
  std::vector<flood::Quantity> all;
  for (int i = 0; i <= int(flood::Quantity::mean_level); ++i) all.push_back(flood::Quantity(i));
  return all;
}

/// Every feature at once on an odd grid: a dam break over hills, a hole and a masked corner, a
/// roughness map, a boundary of each type, and rivers and gauges on the borders of blocks.
inline flood::Model busy_model() {
  using namespace flood;
  const Grid grid{83, 70, 2};
  Model model = basin(
      grid,
      [](double x, double y) {
        if (std::hypot(x - 70, y - 64) < 7) return std::nan("");
        return x > 128 && y > 96 ? 30 : 0.02 * x + 0.4 * std::sin(x / 7) * std::cos(y / 9);
      },
      [](double x, double y) { return x < 30 && y < 90 ? 2.2 : 0.1; });
  model.mask = 20;
  model.friction = FrictionLaw::manning;
  model.roughness_map = sampled(grid, [](double x, double y) { return 0.02 + 0.0001 * (x + y); });
  model.boundary(Edge::left) = {BoundaryType::level, {{0, 0.5}, {10, 1.5}, {100, 0}}};
  model.boundary(Edge::bottom) = {BoundaryType::absorbing, {{0, 0.2}, {100, 1}}};
  model.boundary(Edge::top) = {BoundaryType::open};
  model.boundary(Edge::mask) = {BoundaryType::open};
  model.rivers = {{{{0, 0}, {5, 30}, {100, 0}}, 110, 118, 28, 36}, {{{0, 5}}, 114, 130, 30, 66}};
  model.gauges = {{20, 31}, {115, 33}, {40, 97}};
  model.windows = {all_quantities()};
  return model;
}

inline double mean(const Field& field) {
  return std::accumulate(field.begin(), field.end(), 0.) / double(field.size());
}

/// NaN on both sides counts as equal, and on one side as infinitely different.
inline Field differences(const Field& a, const Field& b) {
  Field gaps(a.size());
  std::ranges::transform(a, b, gaps.begin(), [](double p, double q) {
    return std::isnan(p) && std::isnan(q) ? 0 : std::isnan(p - q) ? HUGE_VAL : std::abs(p - q);
  });
  return a.size() == b.size() && !a.empty() ? gaps : Field{HUGE_VAL};
}

inline double largest_gap(const Field& a, const Field& b) {
  return std::ranges::max(differences(a, b));
}
inline double mean_gap(const Field& a, const Field& b) { return mean(differences(a, b)); }

/// A saved state.
class Memo final : public StateWriter, public StateReader {
public:
  FieldSink field(const std::string& name, const Box& whole, Precision) override {
    Field& array = arrays[name] = Field(whole.size());
    return [&array, whole](const Box& rows, std::span<const double> values) {
      std::ranges::copy(values, array.begin() + whole.offset(rows.begin));
    };
  }
  [[nodiscard]] FieldSource field(const std::string& name, const Box& whole) const override {
    return [&array = arrays.at(name), whole](const Box& rows, std::span<double> values) {
      std::copy_n(array.begin() + whole.offset(rows.begin), values.size(), values.begin());
    };
  }

  std::map<std::string, Field> arrays;
};

class FloodTest : public OnEveryTarget {
protected:
  static std::unique_ptr<flood::Simulation> start(flood::Model model, Ranks ranks = {}) {
    return flood::Simulation::create(std::move(model), device(), precision(), ranks);
  }
  static std::unique_ptr<flood::Simulation> run(flood::Model model, double until) {
    auto simulation = start(std::move(model));
    simulation->advance_to(until);
    return simulation;
  }
  static double volume_tolerance() { return by_precision(1e-5, 1e-11); }
};

}  // namespace pentad::test
