// The CUDA runtime behind plain types. Each thread queues its work on its own stream.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace pentad::gpu {

/// The number of usable GPUs: zero without a driver, or in a build without CUDA.
int count();
/// Why count() is zero.
std::string why_absent();
std::string describe(int index);
void select(int index);
int multiprocessors();
std::size_t free_memory();

/// Zeroed memory.
void* allocate(std::size_t bytes);
void release(void* memory) noexcept;
/// Page-locked host memory, for fast copies.
void* allocate_pinned(std::size_t bytes);
void release_pinned(void* memory) noexcept;
/// Copies in any direction, after the queued work, and waits.
void copy(void* to, const void* from, std::size_t bytes);
void synchronise();
/// Throws if the last kernel could not be launched.
void check_launch();

/// Records the kernels that `enqueue` launches, without running them. The result replays them all
/// for the cost of one launch.
std::function<void()> record(const std::function<void()>& enqueue);

}  // namespace pentad::gpu
