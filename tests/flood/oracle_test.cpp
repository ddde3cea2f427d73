// The solver against a slow textbook version of its scheme: dense arrays, absolute levels, plain
// branches. It covers water that stays deep, between walls, where no wet-dry guard acts.
#include "support/flood.hpp"

namespace pentad::flood {
namespace {

using namespace test;

using Oracle = FloodTest;
PENTAD_ON_EVERY_TARGET(Oracle);

constexpr double g = 9.81;
constexpr double manning = 0.05;

/// Depth, level, and velocity along each axis.
using State = std::array<double, 4>;
/// Depth and discharge along each axis.
using Conserved = std::array<double, 3>;

double minmod(double a, double b, double c) {
  if (a > 0 && b > 0) return std::min({a, b, c});
  return a < 0 && b < 0 ? std::max({a, b, c}) : 0;
}

double drag(double depth) { return g * manning * manning / std::pow(depth, 4. / 3); }

State mirrored(State state, int axis) {
  state[2 + axis] *= -1;
  return state;
}

/// HLL between hydrostatically reconstructed states, as seen by the cell `behind` or the one ahead.
Conserved hll(const State& behind, const State& ahead, int axis, bool for_behind) {
  const double bed = std::max(behind[1] - behind[0], ahead[1] - ahead[0]);
  const double hl = behind[1] - bed;
  const double hr = ahead[1] - bed;
  const double ul = behind[2 + axis];
  const double ur = ahead[2 + axis];
  const double slow = std::min({ul - std::sqrt(g * hl), ur - std::sqrt(g * hr), 0.});
  const double fast = std::max({ul + std::sqrt(g * hl), ur + std::sqrt(g * hr), 0.});
  const auto blend = [&](double fl, double fr, double ql, double qr) {
    return (fast * fl - slow * fr + fast * slow * (qr - ql)) / (fast - slow);
  };
  Conserved flux{blend(hl * ul, hr * ur, hl, hr)};
  flux[1 + axis] =
      blend(hl * ul * ul + g * hl * hl / 2, hr * ur * ur + g * hr * hr / 2, hl * ul, hr * ur) +
      g / 2 * (for_behind ? behind[0] * behind[0] - hl * hl : ahead[0] * ahead[0] - hr * hr);
  flux[1 + axis] += for_behind ? (behind[0] - hl) * std::pow(std::max(ul, 0.), 2) / 32
                               : (ahead[0] - hr) * std::pow(std::min(ur, 0.), 2) / 32;
  flux[2 - axis] = flux[0] * (flux[0] > 0 ? behind : ahead)[3 - axis];
  return flux;
}

struct Textbook {
  Grid grid;
  std::vector<State> cells;

  /// The neighbour's index, or -1 beyond a wall.
  [[nodiscard]] std::int64_t neighbour(std::int64_t i, int axis, int side) const {
    const std::int64_t place = (axis == 0 ? i % grid.nx : i / grid.nx) + side;
    return place < 0 || place >= (axis == 0 ? grid.nx : grid.ny)
               ? -1
               : i + side * (axis == 0 ? 1 : grid.nx);
  }

  /// The states at a cell's faces half a step on, by axis and side.
  [[nodiscard]] std::array<std::array<State, 2>, 2> faces(std::int64_t i, double dt) const {
    const State& cell = cells[i];
    std::array<State, 2> slope{};
    for (const int axis : {0, 1}) {
      const auto beside = [&](int side) {
        return neighbour(i, axis, side) < 0 ? mirrored(cell, axis)
                                            : cells[neighbour(i, axis, side)];
      };
      for (int q = 0; q < 4; ++q) {
        slope[axis][q] = minmod(1.3 * (cell[q] - beside(-1)[q]), 1.3 * (beside(1)[q] - cell[q]),
                                (beside(1)[q] - beside(-1)[q]) / 2) /
                         grid.dx;
      }
    }
    State half = cell;
    for (const int axis : {0, 1}) {
      for (const int q : {0, 1})
        half[q] -= dt / 2 * (cell[2 + axis] * slope[axis][0] + cell[0] * slope[axis][2 + axis]);
      half[2 + axis] -=
          dt / 2 *
          (cell[2] * slope[0][2 + axis] + cell[3] * slope[1][2 + axis] + g * slope[axis][1]);
      half[2 + axis] /= 1 + dt / 2 * drag(cell[0]) * std::hypot(cell[2], cell[3]);
    }
    std::array<std::array<State, 2>, 2> result{};
    for (const int axis : {0, 1}) {
      for (int q = 0; q < 4; ++q) {
        result[axis][0][q] = half[q] - slope[axis][q] * grid.dx / 2;
        result[axis][1][q] = half[q] + slope[axis][q] * grid.dx / 2;
      }
    }
    return result;
  }

  [[nodiscard]] State stepped(std::int64_t i, double dt) const {
    const auto [h, level, u, v] = cells[i];
    Conserved next{h, h * u, h * v};
    for (const int axis : {0, 1}) {
      const auto [low, high] = faces(i, dt)[axis];
      const std::int64_t before = neighbour(i, axis, -1);
      const std::int64_t after = neighbour(i, axis, 1);
      const Conserved in =
          hll(before < 0 ? mirrored(low, axis) : faces(before, dt)[axis][1], low, axis, false);
      const Conserved out =
          hll(high, after < 0 ? mirrored(high, axis) : faces(after, dt)[axis][0], axis, true);
      for (int q = 0; q < 3; ++q) next[q] += dt / grid.dx * (in[q] - out[q]);
      next[1 + axis] -=
          dt / grid.dx * g * (low[0] + high[0]) / 2 * ((high[1] - high[0]) - (low[1] - low[0]));
    }
    const double resistance = dt * drag(next[0]);
    const double divisor =
        std::max(1 + resistance * std::hypot(u, v),
                 (1 + std::sqrt(1 + 4 * resistance * std::hypot(next[1], next[2]) / next[0])) / 2);
    return {next[0], level - h + next[0], next[1] / next[0] / divisor, next[2] / next[0] / divisor};
  }
};

TEST_P(Oracle, AgreesOnADeepFlowOverHills) {
  const Grid grid{37, 23, 1.5};
  Model model = basin(
      grid, [](double x, double y) { return 0.5 * std::sin(x / 4) * std::cos(y / 5) - 3; },
      [](double x, double y) {
        return 0.6 * std::exp(-(std::pow(x - 17, 2) + std::pow(y - 11, 2)) / 30);
      });
  model.friction = FrictionLaw::manning;
  model.roughness = manning;
  const auto simulation = start(model);
  Textbook textbook{grid};
  const Field level = simulation->field(Quantity::level);
  for (const double depth : simulation->field(Quantity::depth))
    textbook.cells.push_back({depth, level[textbook.cells.size()], 0, 0});

  for (int step = 0; step < 60; ++step) {
    const double before = simulation->time();
    simulation->advance(1);
    std::vector<State> next(textbook.cells.size());
    for (std::size_t i = 0; i < next.size(); ++i)
      next[i] = textbook.stepped(std::int64_t(i), simulation->time() - before);
    textbook.cells = next;
  }
  for (int q = 0;
       const Quantity quantity : {Quantity::depth, Quantity::level, Quantity::u, Quantity::v}) {
    Field expected(textbook.cells.size());
    std::ranges::transform(textbook.cells, expected.begin(),
                           [&](const State& cell) { return cell[q]; });
    EXPECT_LT(largest_gap(simulation->field(quantity), expected), by_precision(2e-5, 1e-12)) << q;
    ++q;
  }
}

}  // namespace
}  // namespace pentad::flood
