#include "pentad/flood/case/benchmarks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "pentad/flood/case/terrain.hpp"
#include "pentad/flood/simulation.hpp"
#include "pentad/run/units.hpp"

namespace pentad::flood {
namespace {

double sine(double position, double wavelength) {
  return std::sin(2 * std::numbers::pi * position / wavelength);
}
double cosine(double position, double wavelength) {
  return std::cos(2 * std::numbers::pi * position / wavelength);
}

/// Rounded to float, so that both precisions solve the same problem.
template <class Formula> FieldSource sampled(const Grid& grid, Formula formula) {
  return [=](const Box& box, std::span<double> values) {
#pragma omp parallel for
    for (std::int64_t j = box.begin[1]; j < box.end[1]; ++j) {
      double* value = &values[(j - box.begin[1]) * box.extent(0)];
      for (std::int64_t i = box.begin[0]; i < box.end[0]; ++i)
        *value++ = float(formula(grid.x(i), grid.y(j)));
    }
  };
}

template <class Bed, class Level>
Model basin(std::int64_t n, double manning, Bed bed, Level level) {
  if (n < 3) throw InputError("a flood benchmark needs a size of at least 3");
  const Grid grid{n, n, 4};
  return {.grid = grid,
          .bed = with_flat_rim(sampled(grid, bed), grid),
          .level = sampled(grid, level),
          .friction = FrictionLaw::manning,
          .roughness = manning};
}

Benchmark benchmark(const char* name, Model (*make)(std::int64_t), Precision precision,
                    std::int64_t cpu_size, double duration) {
  return {name, "cell-steps/s", [=](const BenchOptions& options) {
            const std::int64_t n = options.size > 0                        ? options.size
                                   : options.context.device == Device::gpu ? 4096
                                                                           : cpu_size;
            const Ranks& ranks = options.context.ranks;
            Model model = make(n);
            options.context.require_memory(
                double(n) * double(n) * double(bytes_per_cell(model, precision)) / ranks.size(),
                "the benchmark");
            const auto simulation =
                Simulation::create(std::move(model), options.context.device, precision, ranks);
            simulation->advance(10, duration);
            const Stopwatch watch;
            const std::int64_t steps = simulation->advance_to(duration);
            const double seconds = ranks.max(watch.seconds());
            const double error = simulation->budget().error();
            if (!(error < (precision == Precision::float32 ? 1e-5 : 1e-11))) {
              throw RunError(fmt::format("{} lost {:.2g} of its volume", name, error));
            }
            return double(n) * double(n) * double(steps) / seconds;
          }};
}

}  // namespace

Model wet_benchmark(std::int64_t n) {
  return basin(
      n, 0.025, [](double x, double y) { return -20 + 5 * sine(x, 1024) * cosine(y, 1600); },
      [](double x, double y) { return cosine(x, 512) * cosine(y, 1024); });
}

Model dry_benchmark(std::int64_t n) {
  const double length = 4 * double(n);
  const auto bed = [=](double x, double y) {
    const double across = 10 * (y - length / 2 - length / 8 * sine(x, length / 2)) / length;
    return 0.002 * (length - x) + 30 * (1 - std::exp(-across * across)) +
           0.5 * sine(x, 97) * sine(y, 71) + 0.2 * sine(x, 23) * cosine(y, 29);
  };
  Model model = basin(n, 0.035, bed, [=](double x, double) {
    return 0.002 * (length - x) + (x < length / 4 ? 10 : 1);
  });
  model.windows = {
      {Quantity::max_depth, Quantity::max_speed, Quantity::max_discharge, Quantity::wet_duration}};
  return model;
}

std::vector<Benchmark> benchmarks() {
  return {benchmark("flood-wet", wet_benchmark, Precision::float32, 1024, 30),
          benchmark("flood-wet-double", wet_benchmark, Precision::float64, 1024, 30),
          benchmark("flood-dry", dry_benchmark, Precision::float32, 2048, 60)};
}

}  // namespace pentad::flood
