// The fused, lazy statistics against plain ones taken from the state after every step.
#include "support/files.hpp"
#include "support/flood.hpp"

namespace pentad::flood {
namespace {

using namespace test;
using enum Quantity;

using Statistics = FloodTest;
PENTAD_ON_EVERY_TARGET(Statistics);

class PlainStatistics {
public:
  PlainStatistics(Simulation& simulation, const Model& model)
      : simulation_(simulation), model_(model), opened_(simulation.time()) {
    const std::size_t size = model.grid.cells().size();
    for (const Quantity quantity : all_quantities()) {
      const bool is_sum =
          quantity == wet_duration || (is_statistic(quantity) && !is_peak(quantity));
      if (is_statistic(quantity)) fields_[quantity] = Field(size, is_sum ? 0 : std::nan(""));
    }
    sample(0);
  }

  void sample(double dt) {
    const Field zb = simulation_.field(bed);
    const Field h = simulation_.field(depth);
    const Field us = simulation_.field(u);
    const Field vs = simulation_.field(v);
    for (std::size_t i = 0; i < h.size(); ++i) {
      const auto take = [&](Quantity peak, Quantity sum, double value, bool counts_in_peak = true) {
        fields_[peak][i] = std::fmax(fields_[peak][i], counts_in_peak ? value : 0);
        fields_[sum][i] += value * dt;
      };
      if (h[i] > model_.dry_depth && !(h[i] <= fields_[max_depth][i]))
        fields_[peak_time][i] = simulation_.time();
      if (h[i] > model_.wet_threshold) {
        fields_[wet_duration][i] += dt;
        fields_[arrival_time][i] = std::fmin(fields_[arrival_time][i], simulation_.time());
      }
      const double pace = std::hypot(us[i], vs[i]);
      take(max_depth, mean_depth, h[i]);
      take(max_level, mean_level, h[i] + zb[i]);
      take(max_u, mean_u, us[i], h[i] > model_.film_depth);
      take(max_v, mean_v, vs[i], h[i] > model_.film_depth);
      take(max_speed, mean_speed, pace, h[i] > model_.film_depth);
      take(max_discharge, mean_discharge, h[i] * pace);
      take(max_momentum_flux, mean_momentum_flux, h[i] * pace * pace);
    }
  }

  void expect_matched(int window, double tolerance) {
    const Field zb = simulation_.field(bed);
    for (auto [quantity, expected] : fields_) {
      for (std::size_t i = 0; i < zb.size(); ++i) {
        expected[i] = std::isnan(zb[i])
                          ? zb[i]
                          : expected[i] / (is_peak(quantity) ? 1 : simulation_.time() - opened_);
      }
      EXPECT_LT(largest_gap(simulation_.field(quantity, window), expected), tolerance)
          << "quantity " << int(quantity);
    }
  }

private:
  Simulation& simulation_;
  const Model& model_;
  double opened_;
  std::map<Quantity, Field> fields_;
};

TEST_P(Statistics, AllMatchPlainOnesAndEachWindowRestartsAlone) {
  Model model = busy_model();
  model.start_time = 2;
  model.wet_threshold = 0.25;
  model.windows.push_back(model.windows[0]);
  const auto simulation = start(model);
  std::vector<PlainStatistics> plain{{*simulation, model}};
  for (int step = 0; step < 120; ++step) {
    if (step == 70) {
      simulation->restart_means(1);
      simulation->restart_peaks(1);
      plain.emplace_back(*simulation, model);
    }
    const double before = simulation->time();
    simulation->advance(1);
    for (PlainStatistics& window : plain) window.sample(simulation->time() - before);
  }
  for (const int window : {0, 1}) plain[window].expect_matched(window, by_precision(1e-5, 1e-12));
}

TEST_P(Statistics, StartFromTheInitialState) {
  Model model = busy_model();
  model.u = uniform_field(-0.5);
  const auto simulation = start(model);
  for (const auto& [statistic, now] : {std::pair{max_depth, depth},
                                       {mean_depth, depth},
                                       {max_level, level},
                                       {mean_level, level},
                                       {mean_u, u},
                                       {max_discharge, discharge}}) {
    EXPECT_EQ(largest_gap(simulation->field(statistic), simulation->field(now)), 0)
        << int(statistic);
  }
  EXPECT_EQ(simulation->field(max_u)[0], -0.5);
}

TEST_P(Statistics, EachCanBeKeptAloneAndNoneChangesTheFlow) {
  Model model = busy_model();
  const auto all = run(model, 3);
  for (const Quantity quantity : all_quantities()) {
    model.windows = {{quantity}};
    const auto one = run(model, 3);
    EXPECT_EQ(largest_gap(one->field(quantity), all->field(quantity)), 0) << int(quantity);
    if (quantity != mean_u) {
      EXPECT_THAT([&] { return one->field(mean_u); }, refuses("not kept"));
    }
  }
}

TEST_P(Statistics, ShortStepsStillCountOnALargeTotal) {
  Model model = basin({5, 3, 1}, flat(0), flat(1));
  model.windows = {{wet_duration}};
  const auto simulation = start(model);
  // A float this large cannot take a step of 0.16 s.
  simulation->inherit(wet_duration, uniform_field(1e7));
  simulation->advance_to(20);
  EXPECT_NEAR(simulation->field(wet_duration)[0], 1e7 + 20, 1e-5);
}

}  // namespace
}  // namespace pentad::flood
