// Exact solutions of the shallow-water equations.
#include <numbers>

#include "support/flood.hpp"

namespace pentad::flood {
namespace {

using namespace test;
using std::numbers::pi;

using Analytic = FloodTest;
PENTAD_ON_EVERY_TARGET(Analytic);

constexpr double g = 9.81;

/// Depth after a dam at x = 0 between depths 1 and `tail` breaks: Stoker's solution, or Ritter's.
double dam_break_depth(double x_over_t, double tail) {
  const double wave = std::sqrt(g);
  double middle = 0;
  for (double low = tail, high = 1; tail > 0 && high - low > 1e-14;) {
    middle = (low + high) / 2;
    const double behind_bore =
        (middle - tail) * std::sqrt(g * (middle + tail) / (2 * middle * tail));
    (2 * (wave - std::sqrt(g * middle)) > behind_bore ? low : high) = middle;
  }
  const double speed = 2 * (wave - std::sqrt(g * middle));
  if (x_over_t < speed - std::sqrt(g * middle))
    return std::pow(std::min((2 * wave - x_over_t) / 3, wave), 2) / g;
  return tail > 0 && x_over_t < middle * speed / (middle - tail) ? middle : tail;
}

TEST_P(Analytic, RitterAndStokerDamBreaksConverge) {
  for (const double tail : {0., 0.1}) {
    std::vector<double> errors;
    for (const std::int64_t n : {202, 806}) {
      const Grid grid{n, 3, 100. / double(n), -50};
      const auto simulation =
          run(basin(grid, flat(0), [=](double x, double) { return x < 0 ? 1 : tail; }), 6);
      errors.push_back(mean_gap(
          simulation->field(Quantity::depth),
          values_of(grid, [=](double x, double) { return dam_break_depth(x / 6, tail); })));
    }
    EXPECT_LT(errors[1], 1e-3) << tail;
    // A bore or a kink allows first order, which would be a factor of 4.
    EXPECT_GT(errors[0] / errors[1], 3) << tail;
  }
}

TEST_P(Analytic, ThackersPlaneCirclesItsBowl) {
  constexpr double depth = 0.1;
  constexpr double swing = 0.5;
  const double rate = std::sqrt(2 * g * depth);
  const auto bed = [](double x, double y) { return depth * (x * x + y * y - 1); };
  const auto level = [&](double t) {
    return [=](double x, double y) {
      return swing * depth * (2 * x * std::cos(rate * t) + 2 * y * std::sin(rate * t) - swing);
    };
  };
  std::vector<double> errors;
  for (const std::int64_t n : {51, 153}) {
    const Grid grid{n, n + 2, 4. / double(n), -2, -2};
    Model model = basin(grid, bed, level(0));
    model.dry_depth = 1e-6;
    model.v = uniform_field(swing * rate);
    const double end = 1.25 * 2 * pi / rate;
    const auto simulation = run(model, end);
    const Field exact = values_of(
        grid, [&](double x, double y) { return std::max(level(end)(x, y) - bed(x, y), 0.); });
    errors.push_back(mean_gap(simulation->field(Quantity::depth), exact) / mean(exact));
    EXPECT_LT(simulation->budget().error(), volume_tolerance());
  }
  EXPECT_LT(errors[1], 0.01);
  EXPECT_GT(errors[0] / errors[1], 3);
}

/// Means over squares of four cells.
Field halved(const Field& fine, const Grid& grid) {
  Field coarse(fine.size() / 4);
  for (std::int64_t i = 0; i < grid.cells().size(); ++i)
    coarse[i / grid.nx / 2 * (grid.nx / 2) + i % grid.nx / 2] += fine[i] / 4;
  return coarse;
}

TEST_P(Analytic, SmoothFlowOverHillsIsSecondOrder) {
  const auto solve = [](std::int64_t n) {
    return run(
        basin(
            {3 * n, 2 * n, 1. / double(n)},
            [](double x, double y) { return 0.2 * std::cos(2 * pi * x / 3) * std::cos(pi * y); },
            [](double x, double y) {
              return 1 + 0.1 * std::cos(2 * pi * x / 3) + 0.1 * std::cos(pi * y / 2);
            }),
        0.25);
  };
  const std::array runs{solve(25), solve(50), solve(100)};
  for (const Quantity quantity : {Quantity::depth, Quantity::u, Quantity::v}) {
    const double coarse =
        mean_gap(runs[0]->field(quantity), halved(runs[1]->field(quantity), {150, 100}));
    const double fine =
        mean_gap(runs[1]->field(quantity), halved(runs[2]->field(quantity), {300, 200}));
    EXPECT_GT(std::log2(coarse / fine), 1.9) << int(quantity);
  }
}

TEST_P(Analytic, EachFrictionLawSlowsACurrentAsItShould) {
  constexpr double depth = 0.5;
  struct Law {
    FrictionLaw law;
    double roughness;
    double coefficient;
  };
  for (const auto [law, roughness, coefficient] : {
           Law{FrictionLaw::quadratic, 0.01, 0.01},
           Law{FrictionLaw::manning, 0.04, g * 0.04 * 0.04 / std::cbrt(depth)},
           Law{FrictionLaw::roughness_length, 0.01,
               std::pow(2.5 * (std::log(50.) - 1 + 1.359 / 50), -2)},
           Law{FrictionLaw::roughness_length, 0.25, std::pow(0.46 * 2, -2)},
       }) {
    for (const bool mapped : {false, true}) {
      Model model = basin({19, 7, 5}, flat(0), flat(depth));
      model.friction = law;
      model.roughness = mapped ? 0 : roughness;
      if (mapped) model.roughness_map = uniform_field(roughness);
      model.u = uniform_field(0.6);
      model.v = uniform_field(-0.8);
      model.boundaries.fill({BoundaryType::open});
      const double kept = 1 / (1 + coefficient / depth * 40);
      EXPECT_LT(
          largest_gap(run(model, 40)->field(Quantity::u), values_of(model.grid, flat(0.6 * kept))),
          kept * by_precision(1e-5, 1e-12));
    }
  }
}

TEST_P(Analytic, AMillimetreFilmRunsDownHighGroundAtManningsSpeed) {
  constexpr double slope = 0.0625;
  constexpr double film = 1e-3;
  Model model = basin({301, 3, 2}, [](double x, double) { return 1040 - slope * x; }, flat(0));
  model.level = nullptr;
  model.depth = uniform_field(film);
  model.friction = FrictionLaw::manning;
  model.roughness = 0.03;
  const auto simulation = run(model, 600);
  const double speed = std::pow(film, 2. / 3) * std::sqrt(slope) / 0.03;
  const Field depth = simulation->field(Quantity::depth);
  EXPECT_NEAR(depth[200], film, 1e-5 * film);
  EXPECT_NEAR(simulation->field(Quantity::u)[200], speed, 1e-5 * speed);
  // What has passed that cell tests the flux, which a stored speed alone does not.
  const double passed = 2 * std::accumulate(depth.begin() + 200, depth.begin() + 301, -101 * film);
  EXPECT_NEAR(passed, 600 * film * speed, 0.01 * 600 * film * speed);
  EXPECT_LT(simulation->budget().error(), volume_tolerance());
}

TEST_P(Analytic, AFilmDrainsOffUnevenStepsWithoutPonding) {
  Model model = basin(
      {90, 3, 1},
      [](double x, double) { return x > 80 ? -50 : -0.2 * x + 0.08 * std::sin(2.1 * x); }, flat(0));
  model.level = nullptr;
  model.depth = uniform_field(0.005);
  model.friction = FrictionLaw::manning;
  model.roughness = 0.02;
  const Field depth = run(model, 3000)->field(Quantity::depth);
  EXPECT_LT(*std::max_element(depth.begin(), depth.begin() + 80), 5e-4);
}

}  // namespace
}  // namespace pentad::flood
