#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "catalogue.hpp"
#include "commands.hpp"
#include "pentad/io/text.hpp"
#include "pentad/run/hardware.hpp"
#include "pentad/run/run.hpp"
#include "pentad/run/units.hpp"

namespace pentad::cli {
namespace {

/// A solver's name, like no name at all, stands for several.
std::vector<const Benchmark*> benchmarks_named(const std::string& name) {
  std::vector<const Benchmark*> chosen;
  std::vector<std::string> known;
  for (const Solver& solver : solvers()) {
    for (const Benchmark& benchmark : solver.benchmarks) {
      known.push_back(benchmark.name);
      if (name.empty() || name == solver.name || name == benchmark.name)
        chosen.push_back(&benchmark);
    }
  }
  if (chosen.empty()) {
    throw InputError(fmt::format("expected one of the benchmarks {}, not {}{}",
                                 fmt::join(known, ", "), excerpt(name), suggestion(name, known)));
  }
  return chosen;
}

double median_rate(const Benchmark& benchmark, const BenchOptions& options) {
  std::array<double, 3> rates{};
  for (double& rate : rates) rate = benchmark.measure(options);
  std::ranges::sort(rates);
  return rates[1];
}

}  // namespace

ExitStatus bench_command(const Arguments& arguments, const Ranks& ranks) {
  std::vector<const Benchmark*> chosen;
  for (const std::string& name :
       arguments.names.empty() ? std::vector<std::string>{""} : arguments.names) {
    std::ranges::copy(benchmarks_named(name), std::back_inserter(chosen));
  }
  const Device device =
      select_device(arguments.device.empty() ? "auto" : arguments.device, 0, ranks);
  select_threads(arguments.threads, ranks);
  const BenchOptions options{
      {.device = device, .ranks = ranks, .memory_limit = memory_share(device, ranks)},
      arguments.size};

  Json results = Json::array();
  for (const Benchmark* benchmark : chosen) {
    const double rate = median_rate(*benchmark, options);
    results.push_back({{"name", benchmark->name},
                       {"device", name_of(device)},
                       {"threads", thread_count()},
                       {"rate", rate},
                       {"unit", benchmark->unit}});
    const std::string where =
        device == Device::gpu ? "gpu" : fmt::format("cpu x {}", thread_count());
    if (!arguments.json)
      say(ranks, fmt::format("{:22} {:9} {:>7} {}", benchmark->name, where, format_count(rate),
                             benchmark->unit));
  }
  if (arguments.json) say(ranks, to_text(results));
  return done;
}

}  // namespace pentad::cli
