#include "pentad/flood/case/solver.hpp"

#include <algorithm>

#include "pentad/flood/case/benchmarks.hpp"
#include "pentad/flood/case/bg_param.hpp"
#include "pentad/flood/case/flood_case.hpp"
#include "pentad/flood/case/keys.hpp"

namespace pentad::flood {
namespace {

Wishes wishes(const Setting& settings) {
  Wishes wanted{.precision =
                    settings["doubleprecision"].flag() ? Precision::float64 : Precision::float32};
  if (const Setting* const gpu = settings.find("gpudevice")) {
    wanted.device = gpu->integer() < 0 ? Device::cpu : Device::gpu;
    wanted.gpu_index = int(std::clamp<std::int64_t>(gpu->integer(), 0, 1000));
  }
  return wanted;
}

}  // namespace

Solver solver() { return {"flood", schema(), read_bg_param, wishes, make_case, benchmarks()}; }

}  // namespace pentad::flood
