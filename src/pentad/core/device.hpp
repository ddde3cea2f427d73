// Where, and in which precision, a solver runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "pentad/core/error.hpp"

namespace pentad {

enum class Device : std::uint8_t { cpu, gpu };
enum class Precision : std::uint8_t { float32, float64 };

inline constexpr bool cuda_built = PENTAD_WITH_CUDA;

template <class T>
inline constexpr Precision precision_of = sizeof(T) == 4 ? Precision::float32 : Precision::float64;

constexpr std::size_t size_of(Precision precision) {
  return precision == Precision::float32 ? 4 : 8;
}
constexpr std::string_view name_of(Precision precision) {
  return precision == Precision::float32 ? "single" : "double";
}
constexpr std::string_view name_of(Device device) { return device == Device::cpu ? "cpu" : "gpu"; }

/// Calls `work` with the device as a compile-time constant.
template <class Work> decltype(auto) on_device(Device device, Work work) {
  if (device == Device::gpu) {
    if constexpr (cuda_built) {
      return work(std::integral_constant<Device, Device::gpu>());
    } else {
      throw InputError("this build of Pentad has no CUDA");
    }
  }
  return work(std::integral_constant<Device, Device::cpu>());
}

/// Bytes that can still be allocated.
std::size_t free_memory(Device device);

/// Waits for all work queued by this thread.
void synchronise(Device device);

/// The CPU's vector instruction set and its width, as compiled.
std::string vector_unit();

int thread_count();
void set_thread_count(int threads);

}  // namespace pentad
