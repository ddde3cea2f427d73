// The same bits, however a run is cut up.
#include <cstring>

#include "support/flood.hpp"

namespace pentad::flood {
namespace {

using namespace test;

using Repeatability = FloodTest;
PENTAD_ON_EVERY_TARGET(Repeatability);

constexpr double end = 40;

std::map<std::string, Field> saved(Simulation& simulation) {
  Memo memo;
  simulation.save(memo);
  return memo.arrays;
}

void expect_same(const std::map<std::string, Field>& a, const std::map<std::string, Field>& b) {
  ASSERT_EQ(a.size(), b.size());
  for (const auto& [name, values] : a) {
    EXPECT_EQ(std::memcmp(values.data(), b.at(name).data(), values.size() * sizeof(double)), 0)
        << name;
  }
}

TEST_P(Repeatability, AnyThreadCountAndAnyLengthOfCall) {
  const auto expected = saved(*run(busy_model(), end));
  const int usual = thread_count();
  for (const auto& [threads, steps] : {std::pair{1, 1}, {3, 11}}) {
    set_thread_count(threads);
    const auto simulation = start(busy_model());
    while (simulation->advance(steps, end) > 0) {
    }
    expect_same(saved(*simulation), expected);
  }
  set_thread_count(usual);
}

// Loading wakes every tile, so this also shows that skipping them changes nothing.
TEST_P(Repeatability, SavedAndLoadedAtEveryStep) {
  auto simulation = start(busy_model());
  auto other = start(busy_model());
  while (simulation->advance(1, end) > 0) {
    Memo memo;
    simulation->save(memo);
    other->load(memo);
    std::swap(simulation, other);
  }
  expect_same(saved(*simulation), saved(*run(busy_model(), end)));
}

TEST_P(Repeatability, AStateMovesToTheCpuAndBothGoOnAlike) {
  const auto here = run(busy_model(), 10);
  Memo memo;
  here->save(memo);
  const auto on_cpu = Simulation::create(busy_model(), Device::cpu, precision());
  on_cpu->load(memo);
  expect_same(saved(*on_cpu), memo.arrays);
  here->advance_to(15);
  on_cpu->advance_to(15);
  EXPECT_LT(mean_gap(here->field(Quantity::depth), on_cpu->field(Quantity::depth)),
            by_precision(1e-6, 1e-13));
}

// This one also runs under mpirun.
TEST_P(Repeatability, AnyNumberOfRanks) {
  const auto alone = run(busy_model(), 10);
  Memo midway;
  alone->save(midway);
  alone->advance_to(end);
  const std::vector<std::vector<Reading>> readings = alone->take_readings();

  const auto shared = start(busy_model(), Ranks::world());
  shared->advance_to(10);
  shared->advance_to(end);
  const auto from_start = saved(*shared);
  for (std::size_t i = 0; const std::vector<Reading>& gauge : shared->take_readings()) {
    ASSERT_EQ(gauge.size(), std::size_t(alone->steps()));
    EXPECT_EQ(gauge.back().time, end);
    EXPECT_TRUE(std::ranges::equal(gauge, readings[i], {}, &Reading::u, &Reading::u));
    ++i;
  }
  shared->load(midway);
  shared->advance_to(end);
  const auto from_midway = saved(*shared);
  EXPECT_EQ(shared->budget().error(), alone->budget().error());
  if (!Ranks::world().is_root()) return;
  expect_same(from_start, saved(*alone));
  expect_same(from_midway, saved(*alone));
}

}  // namespace
}  // namespace pentad::flood
