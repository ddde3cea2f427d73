#include "support/flood.hpp"

namespace pentad::flood {
namespace {

using namespace test;

using Boundaries = FloodTest;
PENTAD_ON_EVERY_TARGET(Boundaries);

constexpr double amplitude = 0.01;

/// A metre deep and 200 m long, with a gauge in the middle.
Model flume(const Formula& level) {
  Model model = basin({401, 3, 0.5}, flat(-1), level);
  model.gauges = {{100, 0.7}};
  return model;
}

double highest_reading(Simulation& simulation) {
  return std::ranges::max(simulation.take_readings()[0], {}, &Reading::level).level;
}

TEST_P(Boundaries, AWallIsAMirror) {
  const auto bed = [](double x, double y) { return 0.3 * std::cos(x / 3) + 0.01 * y; };
  const auto hump = [](double x, double y) {
    return 0.4 + std::exp(-(std::pow(std::abs(x) - 6, 2) + std::pow(y - 9, 2)) / 9);
  };
  const Field half = run(basin({21, 19, 1}, bed, hump), 9)->field(Quantity::depth);
  const Field whole = run(basin({42, 19, 1, -21}, bed, hump), 9)->field(Quantity::depth);
  EXPECT_EQ(half, values_of({21, 19, 1},
                            [&](double x, double y) { return whole[int(y) * 42 + 21 + int(x)]; }));
}

TEST_P(Boundaries, ALevelSendsAWaveInWholeAndAnAbsorbingOneAtHalfHeight) {
  for (const auto& [type, share] :
       {std::pair{BoundaryType::level, 1.}, {BoundaryType::absorbing, 0.5}}) {
    Model model = flume(flat(0));
    model.boundary(Edge::left) = {type, {{0, 0}, {5, amplitude}, {15, amplitude}, {20, 0}}};
    const auto simulation = run(model, 55);
    EXPECT_NEAR(highest_reading(*simulation), share * amplitude, 0.02 * amplitude);
    EXPECT_LT(simulation->budget().error(), volume_tolerance());
  }
}

TEST_P(Boundaries, OpenAndAbsorbingSidesLetAWaveOut) {
  for (const BoundaryType type : {BoundaryType::open, BoundaryType::absorbing}) {
    Model model =
        flume([](double x, double) { return amplitude * std::exp(-std::pow((x - 100) / 10, 2)); });
    model.boundary(Edge::left) = model.boundary(Edge::right) = {type, {{0, 0}}};
    const auto simulation = run(model, 55);
    EXPECT_LT(largest_gap(simulation->field(Quantity::level), values_of(model.grid, flat(0))),
              0.01 * amplitude);
    const double hump = amplitude * 10 * std::sqrt(M_PI) * 1.5;
    const Budget budget = simulation->budget();
    EXPECT_NEAR(budget.boundary_out - budget.boundary_in, hump, 0.01 * hump);
  }
}

TEST_P(Boundaries, OpenSidesOverARoughBedLetASmallWaveDieAway) {
  Model model = basin(
      {45, 31, 10}, [](double x, double y) { return 0.01 * x - 6 + std::sin(x * y); }, flat(0));
  model.boundary(Edge::left) = {BoundaryType::absorbing, {{0, 0}, {30, amplitude}, {60, 0}}};
  model.boundary(Edge::top).type = model.boundary(Edge::bottom).type = BoundaryType::open;
  EXPECT_LT(largest_gap(run(model, 3000)->field(Quantity::level), values_of(model.grid, flat(0))),
            0.1 * amplitude);
}

TEST_P(Boundaries, ARiverLeavesByAnOpenSideNearItsNormalDepth) {
  for (const double slope : {0.001, 0.05}) {
    Model model = basin({101, 1, 10}, [=](double x, double) { return -slope * x; }, flat(-99));
    model.friction = FrictionLaw::manning;
    model.roughness = 0.04;
    model.rivers = {{{{0, 10}}, 1, 9, 0, 10}};
    model.boundary(Edge::right).type = BoundaryType::open;
    const Field depth = run(model, 20000)->field(Quantity::depth);
    const double normal = std::pow(0.04 / std::sqrt(slope), 0.6);
    EXPECT_NEAR(depth[50], normal, 0.03 * normal) << slope;
    EXPECT_NEAR(depth[97], normal, 0.15 * normal) << slope;
  }
}

TEST_P(Boundaries, ARisingSeaFloodsDryLandOnlyOnceItIsHighEnough) {
  Model model = basin({37, 5, 2}, [](double x, double) { return 1 + 0.02 * x; }, flat(0));
  model.friction = FrictionLaw::manning;
  model.roughness = 0.05;
  model.boundary(Edge::left) = {BoundaryType::level, {{0, 0}, {1000, 2}, {9000, 2}}};
  const auto simulation = run(model, 500);
  EXPECT_EQ(simulation->budget().present, 0);
  simulation->advance_to(3000);
  EXPECT_LT(largest_gap(
                simulation->field(Quantity::depth),
                values_of(model.grid, [](double x, double) { return std::max(1 - 0.02 * x, 0.); })),
            0.01);
  EXPECT_LT(simulation->budget().error(), volume_tolerance());
}

TEST_P(Boundaries, MaskedBlocksHoldWaterUnlessTheirEdgeIsOpen) {
  for (const BoundaryType type : {BoundaryType::wall, BoundaryType::open}) {
    Model model = basin(
        {48, 16, 1}, [](double x, double) { return x > 32 ? 5 : 0; },
        [](double x, double) { return x < 10 ? 1 : 0; });
    model.mask = 5;
    model.boundary(Edge::mask).type = type;
    const auto simulation = run(model, 30);
    EXPECT_TRUE(std::isnan(simulation->field(Quantity::depth)[40]));
    EXPECT_EQ(simulation->budget().present < 100, type == BoundaryType::open);
    EXPECT_LT(simulation->budget().error(), volume_tolerance());
  }
}

TEST_P(Boundaries, ARiverOnDryGroundDeliversItsHydrographInSaneSteps) {
  Model model = basin({33, 35, 5}, flat(0), flat(-1));
  model.rivers = {{{{0, 0}, {100, 0}, {101, 50}, {102, 0}, {999, 0}}, 80, 85, 80, 85}};
  model.windows = {{Quantity::max_depth}};
  const auto simulation = run(model, 300);
  EXPECT_NEAR(simulation->budget().present, 50, 50 * volume_tolerance());
  // Edges count, so nine cells share it.
  const Field deepest = simulation->field(Quantity::max_depth);
  EXPECT_EQ(std::ranges::count_if(deepest, [](double depth) { return depth > 0.13; }), 9);
  EXPECT_LE(std::ranges::max(deepest), 50. / (9 * 25) * (1 + 1e-6));
}

TEST_P(Boundaries, TheSpeedCapHolds) {
  Model model = busy_model();
  model.speed_cap = 1.5;
  Field fastest = run(model, 10)->field(Quantity::max_speed);
  std::erase_if(fastest, [](double speed) { return std::isnan(speed); });
  EXPECT_NEAR(std::ranges::max(fastest), 1.5, 1e-6);
}

}  // namespace
}  // namespace pentad::flood
