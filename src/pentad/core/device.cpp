#include "pentad/core/device.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "pentad/core/gpu.hpp"
#include "pentad/core/lanes.hpp"

namespace pentad {
namespace {

std::size_t free_host_memory() {
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    if (std::size_t kib = 0; word == "MemAvailable:" && meminfo >> kib) bytes = kib * 1024;
  }
  // Containers and batch systems allow less than the machine has.
  if (std::size_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) {
    bytes = std::min(bytes, cap);
  }
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min<std::size_t>(bytes, address_space.rlim_cur);
}

}  // namespace

std::size_t free_memory(Device device) {
  return device == Device::gpu ? gpu::free_memory() : free_host_memory();
}

void synchronise(Device device) {
  if (device == Device::gpu) gpu::synchronise();
}

std::string vector_unit() {
  return fmt::format("{}, {} bits", hwy::TargetName(HWY_TARGET), 32 * Lanes<float>::size);
}

int thread_count() { return omp_get_max_threads(); }
void set_thread_count(int threads) { omp_set_num_threads(threads); }

}  // namespace pentad
