// The benchmark cases at 256 x 256, against the figures of BG_Flood 356a42b.
#include "pentad/flood/case/benchmarks.hpp"
#include "support/flood.hpp"

namespace pentad::flood {
namespace {

using namespace test;
using enum Quantity;

using SlowReference = FloodTest;
PENTAD_ON_EVERY_TARGET(SlowReference);

TEST_P(SlowReference, WetBenchmark) {
  Model model = wet_benchmark(256);
  model.windows = {{max_depth, max_speed}};
  const auto simulation = run(model, 30);
  EXPECT_NEAR(mean(simulation->field(max_depth)), 20.4147, 0.01);
  EXPECT_NEAR(mean(simulation->field(max_speed)), 0.3420, 0.03 * 0.3420);
  EXPECT_LT(simulation->budget().error(), volume_tolerance());
}

TEST_P(SlowReference, DryBenchmark) {
  const auto simulation = run(dry_benchmark(256), 60);
  for (const auto& [quantity, expected] : {std::pair{max_depth, 0.3041},
                                           {max_speed, 0.2712},
                                           {max_discharge, 0.8755},
                                           {wet_duration, 3.773}}) {
    EXPECT_NEAR(mean(simulation->field(quantity)), expected, 0.04 * expected) << int(quantity);
  }
  EXPECT_LT(simulation->budget().error(), volume_tolerance());
}

}  // namespace
}  // namespace pentad::flood
