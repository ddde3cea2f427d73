#include "pentad/core/buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "pentad/core/gpu.hpp"

namespace pentad {

Memory allocate(Device device, std::size_t bytes) {
  if (bytes == 0) return {nullptr, nullptr};
  if (device == Device::gpu) return {gpu::allocate(bytes), gpu::release};

  constexpr std::size_t huge_page = 2 << 20;
  const bool large = bytes >= huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, large ? huge_page : 64, bytes) != 0) throw std::bad_alloc();
  if (large) madvise(memory, bytes, MADV_HUGEPAGE);
  // The thread that first touches a page decides which socket holds it.
#pragma omp parallel for schedule(static) if (large)
  for (std::size_t offset = 0; offset < bytes; offset += huge_page) {
    std::memset(static_cast<char*>(memory) + offset, 0, std::min(huge_page, bytes - offset));
  }
  return {memory, std::free};
}

void copy_bytes(Device device, void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if (device == Device::gpu) {
    gpu::copy(to, from, bytes);
  } else {
    std::memcpy(to, from, bytes);
  }
}

}  // namespace pentad
