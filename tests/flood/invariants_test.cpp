// What must hold for any flood.
#include "support/files.hpp"
#include "support/flood.hpp"
#include "support/properties.hpp"

namespace pentad::flood {
namespace {

using namespace test;

using Invariants = FloodTest;
PENTAD_ON_EVERY_TARGET(Invariants);

/// From -1 to 1, with no relation between neighbouring cells.
double noise(double x, double y) {
  return std::fmod(43758.5453 * std::sin(12.9898 * x + 78.233 * y), 1);
}

TEST_P(Invariants, ALakeWithIslandsStaysAtRestEvenOnHighGround) {
  for (const double datum : {0., 1000.}) {
    Model model = basin(
        {67, 45, 3},
        [=](double x, double y) {
          return datum + std::sin(x / 11) * std::cos(y / 7) + 0.7 * noise(x, y);
        },
        flat(datum + 0.3));
    model.boundary(Edge::left) = {BoundaryType::level, {{0, datum + 0.3}}};
    model.boundary(Edge::top) = {BoundaryType::absorbing, {{0, datum + 0.3}}};
    const auto simulation = start(model);
    const Field before = simulation->field(Quantity::depth);
    simulation->advance(500);
    EXPECT_LT(largest_gap(simulation->field(Quantity::depth), before), by_precision(2e-6, 1e-14));
    EXPECT_LT(std::ranges::max(simulation->field(Quantity::discharge)), by_precision(1e-5, 1e-13));
  }
}

TEST_P(Invariants, RoughRandomFloodsKeepTheirVolumeAndNeverGoNegative) {
  EXPECT_TRUE(rc::check([] {
    const Grid grid{draw(1, 70), draw(1, 50), draw_real(0.1, 10)};
    const double relief = draw_real(0, 5);
    const double water = std::pow(10, draw_real(-3, 1));
    Model model = basin(
        grid,
        [=](double x, double y) {
          return noise(y, x) > 0.9 && x > grid.dx ? std::nan("") : relief * noise(x, y);
        },
        flat(0));
    model.level = nullptr;
    model.depth =
        sampled(grid, [=](double x, double y) { return std::max(water * noise(x + 1, y), 0.); });
    model.u = sampled(grid, [](double x, double y) { return 5 * noise(x + 2, y); });
    model.v = sampled(grid, [](double x, double y) { return 5 * noise(x + 3, y); });
    model.friction = FrictionLaw(draw(0, 2));
    model.roughness = draw(0, 2) * 0.02;
    model.theta = draw_real(1, 2);
    for (Boundary& boundary : model.boundaries)
      boundary = {BoundaryType(draw(0, 3)), {{0, 0}, {20, water}}};
    model.rivers = {{{{0, 0}, {3, grid.dx * grid.dx}}, 0, grid.dx * draw(0, 5), 0, grid.dx}};
    const auto simulation = start(model);
    for (int batch = 0; batch < 10; ++batch) {
      simulation->advance(1 + 3 * batch);
      RC_ASSERT(std::ranges::none_of(simulation->field(Quantity::depth),
                                     [](double depth) { return depth < 0; }));
      RC_ASSERT(simulation->budget().error() < volume_tolerance());
    }
  }));
}

TEST_P(Invariants, APitSpillsOverItsSillAndComesToRest) {
  const auto bed = [](double x, double) {
    return std::array{1.5, 0.55, 0., 0.28, 0.24, -3.}[int(x / 5)];
  };
  const auto simulation =
      run(basin({6, 1, 5}, bed, [](double x, double) { return x < 15 ? 0.33 : -9; }), 3600);
  // The outflow's momentum carries the level a little below the sill.
  EXPECT_THAT(simulation->field(Quantity::depth)[2],
              testing::AllOf(testing::Gt(0.27), testing::Lt(0.281)));
  EXPECT_LT(simulation->field(Quantity::speed)[2], 0.05);
}

TEST_P(Invariants, NothingOnARoughSlopeOutrunsFreeFall) {
  EXPECT_TRUE(rc::check([] {
    const double roughness = draw_real(0.1, 1);
    const double shift = draw(0, 999);
    Model model = basin(
        {40, 21, 5}, [=](double x, double y) { return roughness * noise(x + shift, y) - 0.1 * x; },
        [](double x, double) { return x < 40 ? 3 : -99; });
    model.windows = {{Quantity::max_speed}};
    RC_ASSERT(std::ranges::max(run(model, 300)->field(Quantity::max_speed)) <
              std::sqrt(2 * 9.81 * (24 + 3)) + std::sqrt(9.81 * 7));
  }));
}

TEST_P(Invariants, ATrickleIntoADeepLakeIsAllThere) {
  Model model = basin({17, 15, 50}, flat(-100), flat(0));
  model.rivers = {{{{0, 0.005}}, 100, 400, 100, 400}};
  const auto simulation = run(model, 3000);
  const Budget budget = simulation->budget();
  EXPECT_NEAR(budget.present - budget.initial, 15, 1e-3);
  EXPECT_NEAR(mean(simulation->field(Quantity::level)), 15. / (17 * 15 * 2500),
              by_precision(4e-6, 1e-11));
}

/// A quarter turn anticlockwise.
Model turned(const Model& model) {
  const Grid from = model.grid;
  const auto turn = [from](const FieldSource& source) -> FieldSource {
    if (!source) return nullptr;
    Field values(from.cells().size());
    source(from.cells(), values);
    return sampled({from.ny, from.nx}, [=](double x, double y) {
      return values[(from.ny - 1 - int(x)) * from.nx + int(y)];
    });
  };
  Model result = model;
  std::swap(result.grid.nx, result.grid.ny);
  result.bed = turn(model.bed);
  result.level = turn(model.level);
  result.roughness_map = turn(model.roughness_map);
  const auto& [left, right, bottom, top, mask] = model.boundaries;
  result.boundaries = {top, bottom, left, right, mask};
  for (River& river : result.rivers)
    river = {river.discharge, from.y1() - river.y1, from.y1() - river.y2, river.x1, river.x2};
  return result;
}

TEST_P(Invariants, ATurnedFloodIsTheSameFloodToTheBit) {
  Model model = busy_model();
  model.mask = 99;  // masks go by blocks, which an odd grid does not turn onto themselves
  model.gauges.clear();
  auto previous = run(model, 40);
  for (int quarter = 1; quarter <= 4; ++quarter) {
    const Grid from = model.grid;
    model = turned(model);
    auto next = run(model, 40);
    const auto expect_turned = [&](Quantity now, Quantity was, double sign) {
      const Field before = previous->field(was);
      const Field expected = values_of({from.ny, from.nx}, [&](double x, double y) {
        return sign * before[(from.ny - 1 - int(x)) * from.nx + int(y)];
      });
      EXPECT_EQ(largest_gap(next->field(now), expected), 0)
          << "quarter " << quarter << ", quantity " << int(now);
    };
    for (const Quantity scalar : {Quantity::depth, Quantity::max_speed, Quantity::mean_depth})
      expect_turned(scalar, scalar, 1);
    expect_turned(Quantity::u, Quantity::v, -1);
    expect_turned(Quantity::v, Quantity::u, 1);
    previous = std::move(next);
  }
}

TEST_P(Invariants, ThinFilmsDoNotNoticeAThousandMetresOfAltitude) {
  const auto flood_at = [](double datum) {
    // Heights that float holds exactly at either altitude.
    Model model = basin(
        {41, 37, 1},
        [=](double x, double y) {
          return datum + std::round(20 * x + 40 * std::sin(y / 3)) / 4096;
        },
        flat(0));
    model.level = nullptr;
    model.depth = uniform_field(0.001);
    model.friction = FrictionLaw::manning;
    model.roughness = 0.02;
    const auto simulation = run(model, 200);
    EXPECT_LT(simulation->budget().error(), volume_tolerance());
    return simulation->field(Quantity::depth);
  };
  const Field low = flood_at(0);
  EXPECT_GT(std::ranges::max(low), 0.003);
  EXPECT_EQ(flood_at(1000), low);
}

TEST_P(Invariants, ARunThatBreaksDownSaysWhereAndWhen) {
  Model model = basin({20, 20, 1}, flat(0),
                      [](double x, double y) { return x == 4.5 && y == 7.5 ? 400 : 1; });
  model.shortest_step = 0.05;
  EXPECT_THAT([&] { run(model, 1); },
              testing::ThrowsMessage<RunError>(testing::HasSubstr("62.6 m/s at (4.5, 7.5)")));
  model.shortest_step = 0;
  model.gravity = by_precision(1e30, 1e250);
  EXPECT_THAT([&] { run(model, 1); },
              testing::ThrowsMessage<RunError>(testing::HasSubstr("stopped being finite at t = ")));
}

TEST(SlowFloodPlan, PredictsWhatTheGpuGivesUp) {
  if (gpu::count() == 0) GTEST_SKIP() << "no GPU: " << gpu::why_absent();
  Simulation::create(busy_model(), Device::gpu, Precision::float32)
      ->advance(20);  // loads the kernels
  const auto plan = std::make_shared<Plan>(basin({4000, 3000, 1}, flat(0), flat(1)));
  const auto before = double(free_memory(Device::gpu));
  const auto simulation = Simulation::create(plan, Device::gpu, Precision::float32);
  simulation->advance(20);
  const double taken = before - double(free_memory(Device::gpu));
  EXPECT_NEAR(taken, double(plan->bytes(Precision::float32)), 0.05 * taken);
  EXPECT_LT(taken, 48 * 12e6);
}

TEST(FloodPlan, RefusesModelsThatMakeNoSense) {
  const auto planning = [](const std::function<void(Model&)>& spoil) {
    return [=] {
      Model model = busy_model();
      spoil(model);
      return Plan(model).bytes(Precision::float32);
    };
  };
  EXPECT_THAT(planning([](Model& model) { model.gauges = {{-1, 5}}; }),
              refuses("outside the grid"));
  EXPECT_THAT(planning([](Model& model) { model.gauges = {{70, 64}}; }),
              refuses("missing or masked"));
  EXPECT_THAT(planning([](Model& model) { model.rivers[0].x1 = model.rivers[0].x2 = 999; }),
              refuses("outside the grid"));
  EXPECT_THAT(planning([](Model& model) { model.rivers[0].discharge = {{0, -1}}; }),
              refuses("can only add water"));
  EXPECT_THAT(planning([](Model& model) { model.mask = -99; }), refuses("the domain is empty"));
  EXPECT_THAT(planning([](Model& model) { model.u = uniform_field(std::nan("")); }),
              refuses("initial u"));
  EXPECT_THAT(planning([](Model& model) { model.roughness_map = uniform_field(-1); }),
              refuses("roughness"));
}

TEST(FloodPlan, MemoryFollowsTheDomainAndStaysUnder48BytesACell) {
  Model model = basin({512, 512, 1}, [](double x, double) { return x; }, flat(0));
  model.roughness_map = uniform_field(0.03);
  model.rivers = {{{{0, 1}}, 0, 1, 0, 1}};
  const std::size_t full = Plan(model).bytes(Precision::float32);
  EXPECT_LT(full, 48 * 512 * 512);
  model.mask = 64;
  EXPECT_LT(Plan(model).bytes(Precision::float32), full / 5);
}

}  // namespace
}  // namespace pentad::flood
