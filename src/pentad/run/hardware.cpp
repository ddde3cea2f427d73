#include "pentad/run/hardware.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "pentad/core/gpu.hpp"

namespace pentad {

Device select_device(std::string_view request, int gpu_index, const Ranks& ranks) {
  if (request == "cpu") return Device::cpu;
  const int count = gpu::count();
  if (ranks.max(count == 0 ? 1 : 0) > 0) {
    if (request == "auto") return Device::cpu;
    throw InputError("a GPU was asked for, but there is none: " +
                     (count == 0 ? gpu::why_absent() : "another rank lacks one"));
  }
  if (gpu_index >= count) {
    throw InputError(fmt::format("GPU {} was asked for, but there are only {}, counted from 0",
                                 gpu_index, count));
  }
  gpu::select((gpu_index + ranks.local_rank()) % count);
  return Device::gpu;
}

void select_threads(int threads, const Ranks& ranks) {
  static const int allowed = thread_count();
  const int share = std::max(int(std::thread::hardware_concurrency()) / ranks.local_size(), 1);
  const bool is_set = std::getenv("OMP_NUM_THREADS") != nullptr;
  set_thread_count(threads > 0 ? threads : is_set ? allowed : std::min(allowed, share));
}

double memory_share(Device device, const Ranks& ranks) {
  const int devices = device == Device::gpu ? gpu::count() : 1;
  const int sharing = (ranks.local_size() + devices - 1) / devices;
  return double(free_memory(device)) / sharing;
}

}  // namespace pentad
