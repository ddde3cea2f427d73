#pragma once

#include "pentad/flood/model.hpp"
#include "pentad/run/solver.hpp"

namespace pentad::flood {

/// Standing waves in a closed sea of n x n cells, to be run for 30 s.
Model wet_benchmark(std::int64_t n);
/// A dam break in a winding valley, about 6% wet, with four statistics, to be run for 60 s.
Model dry_benchmark(std::int64_t n);

std::vector<Benchmark> benchmarks();

}  // namespace pentad::flood
