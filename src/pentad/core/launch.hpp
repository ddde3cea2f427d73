// for_each and reduce, for *.dual.cpp sources. Those are compiled once as C++ and once as CUDA,
// and instantiate their templates for `this_device`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "pentad/core/buffer.hpp"
#include "pentad/core/gpu.hpp"
#include "pentad/core/portable.hpp"

namespace pentad {

#ifdef __CUDACC__
inline namespace cuda_launch {

inline constexpr Device this_device = Device::gpu;

template <class Body> __global__ void for_each_kernel(std::int64_t count, Body body) {
  const std::int64_t i = std::int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

/// Queues body(i) for every i below `count`.
template <class Body> void for_each(std::int64_t count, Body body) {
  if (count == 0) return;
  const int threads = count <= 32 ? 32 : 128;
  for_each_kernel<<<(count + threads - 1) / threads, threads>>>(count, body);
  gpu::check_launch();
}

inline constexpr std::int64_t most_partials = 1 << 17;

/// Neighbouring threads take neighbouring terms.
PENTAD_INLINE auto share_of(std::int64_t part, std::int64_t parts, std::int64_t count) {
  struct {
    std::int64_t begin, end, stride;
  } share{part, count, parts};
  return share;
}
#else
inline namespace host_launch {

inline constexpr Device this_device = Device::cpu;

/// Runs body(i) for every i below `count`.
template <class Body> void for_each(std::int64_t count, Body body) {
  constexpr std::int64_t worth_threads = 1024;
  if (count < worth_threads) {
    for (std::int64_t i = 0; i < count; ++i) body(i);
    return;
  }
#pragma omp parallel for schedule(static)
  for (std::int64_t i = 0; i < count; ++i) body(i);
}

inline constexpr std::int64_t most_partials = 1 << 10;

/// Each part takes one run of terms.
PENTAD_INLINE auto share_of(std::int64_t part, std::int64_t parts, std::int64_t count) {
  struct {
    std::int64_t begin, end, stride;
  } share{part * count / parts, (part + 1) * count / parts, 1};
  return share;
}
#endif

/// Combines term(i) for every i below `count`, in an order that depends only on `count` and the
/// device, and waits for the result.
template <class R, class Term, class Combine>
R reduce(std::int64_t count, R identity, Term term, Combine combine) {
  const std::int64_t parts = std::min(count, most_partials);
  const std::int64_t groups = std::min<std::int64_t>(parts, 512);
  const Buffer<R> scratch(this_device, parts + groups);
  R* const partial = scratch.data();
  for_each(parts, PENTAD_LAMBDA(std::int64_t part) {
    const auto share = share_of(part, parts, count);
    R total = identity;
    for (auto i = share.begin; i < share.end; i += share.stride) total = combine(total, term(i));
    partial[part] = total;
  });
  for_each(groups, PENTAD_LAMBDA(std::int64_t group) {
    R total = identity;
    for (auto part = group; part < parts; part += groups) total = combine(total, partial[part]);
    partial[parts + group] = total;
  });
  std::vector<R> totals(groups);
  scratch.download(totals, parts);
  R total = identity;
  for (const R& next : totals) total = combine(total, next);
  return total;
}

}  // namespace cuda_launch or host_launch

struct Plus {
  template <class R> PENTAD_INLINE R operator()(const R& a, const R& b) const { return a + b; }
};

}  // namespace pentad
