// A warp owns a tile of 28 columns and marches north with the last rows in registers. Neighbours
// along x come by shuffle, so the two lanes at each end only feed the others.
//
// Per cell, a step reads 20 and writes 16 bytes in single precision; arithmetic is the limit.
#include <algorithm>

#include "pentad/core/gpu.hpp"
#include "pentad/flood/physics/update.hpp"
#include "pentad/flood/sweep.hpp"

namespace pentad::flood {
namespace {

constexpr int warp_size = 32;
constexpr unsigned whole_warp = 0xffffffff;
constexpr int tile_width = warp_size - 2 * reach;
constexpr int warps_per_block = 4;
/// This caps each thread's registers. The values are the fastest on an H100.
template <class T, bool Statistics = false>
constexpr int blocks_per_multiprocessor = sizeof(T) == 8 ? 3
                                          : Statistics   ? 5
                                                         : 6;

template <class S> __device__ __forceinline__ S from_east(S group) {
  for_each_member(group, [](int, auto& value) {
#ifdef __CUDA_ARCH__
    value = __shfl_down_sync(whole_warp, value, 1);
#endif
  });
  return group;
}

template <class S> __device__ __forceinline__ S from_west(S group) {
  for_each_member(group, [](int, auto& value) {
#ifdef __CUDA_ARCH__
    value = __shfl_up_sync(whole_warp, value, 1);
#endif
  });
  return group;
}

/// A row that waits for the flux through its north face.
template <class T> struct OpenRow {
  Side<T> north;
  Interior<T> interior;
  Gain<T> along_x;
  Flux<T> south;
  T roughness;
  T remainder;
};

/// Returns the fastest signal in this lane's column.
template <bool NearEdge, bool Statistics, class T>
__device__ __forceinline__ T march(const Fields<T>& fields, int older, int x, int y0, int y1,
                                   bool owns_column) {
  const Constants<T>& constants = fields.constants;
  const Step<T> step = fields.step();
  const T* const from = fields.state(older);
  T* const to = fields.state(1 - older);

  Offset at_below = fields.index(x, y0 - 2);
  Offset at = fields.index(x, y0 - 1);
  Offset at_above = fields.index(x, y0);
  Offset at_next = fields.index(x, y0 + 1);
  const auto inflow_at = [&](Offset place) {
    return NearEdge && fields.inflow != nullptr ? fields.inflow[place] : T(0);
  };
  T roughness = fields.roughness(at);
  T inflow = inflow_at(at);
  Cell<T> below = fields.cell(from, at_below);
  Cell<T> cell = fields.cell(from, at);
  Cell<T> above = fields.cell(from, at_above);
  OpenRow<T> open{};
  T fastest = 0;

  for (int y = y0 - 1; y <= y1; ++y) {
    // Everything is asked for a row early, so that it arrives while this one is worked on.
    const Cell<T> next = fields.cell(from, at_next);
    const T roughness_above = fields.roughness(at_above);
    const T inflow_above = inflow_at(at_above);
    const bool is_mine = owns_column && y >= y0 && y < y1;
    const T remainder = Fields<T>::has_remainder && is_mine ? fields.remainder[at] : T(0);
    const Offset at_later = fields.index(x, y + 3);

    const Cell<T> east = from_east(cell);
    const Prediction<T> half =
        predict(constants, step, cell, slopes<NearEdge>(constants, from_west(cell), cell, east),
                slopes<NearEdge>(constants, turned(below), turned(cell), turned(above)),
                outlook(constants, step, cell, roughness), inflow);
    if (y >= y0) {
      const Flux<T> south = flux<NearEdge>(constants, below, open.north, cell, half.south);
      if (y > y0) {
        const FreeFlow<T> free =
            free_flow<NearEdge>(constants, step, below, open.interior, open.along_x,
                                gain(open.south, south), open.roughness, open.remainder);
        const Update<T> result =
            update<NearEdge>(constants, free, open.interior.old_speed, below.bed);
        if (owns_column && (!NearEdge || is_stored(at_below))) {
          to[at_below] = result.depth;
          (to + fields.plane_size)[at_below] = result.u;
          (to + 2 * fields.plane_size)[at_below] = result.v;
          if (Fields<T>::has_remainder) fields.remainder[at_below] = open.remainder;
          fastest = max(fastest, result.signal);
          for (int i = 0; Statistics && i < fields.window_count; ++i) {
            const Window<T> window = fields.windows[i];
            sample(window, fields.moment(window), at_below, fields.plane_size, below.depth,
                   Cell<T>{result.depth, result.u, result.v, below.bed});
          }
        }
        if (y == y1) break;
      }
      const Flux<T> through_east =
          flux<NearEdge>(constants, cell, half.east, east, from_east(half.west));
      open.along_x = gain(from_west(through_east), through_east);
      open.south = south;
    }
    open.north = half.north;
    open.interior = half.interior;
    open.roughness = roughness;
    open.remainder = remainder;
    below = cell, cell = above, above = next;
    at_below = at, at = at_above, at_above = at_next, at_next = at_later;
    roughness = roughness_above, inflow = inflow_above;
  }
  return fastest;
}

template <bool Statistics, class T>
__global__ void __launch_bounds__(warps_per_block* warp_size,
                                  blocks_per_multiprocessor<T, Statistics>)
    sweep_tiles(const __grid_constant__ Fields<T> fields, const __grid_constant__ Tiles tiles) {
  // The shuffle tells the compiler that the whole warp takes the same branches.
  const int number = __shfl_sync(whole_warp, blockIdx.x * warps_per_block + threadIdx.y, 0);
  if (number >= tiles.columns * tiles.rows || !fields.clock->is_stepping()) return;
  const int column = number % tiles.columns;
  const int row = number / tiles.columns;
  const int tile = tiles.index(column, row);
  const int older = fields.clock->older();
  const int lane = threadIdx.x;

  T fastest = 0;
  if (__any_sync(whole_warp, tiles.needs_sweep(tile, older))) {
    const int x = tiles.shape.x0 + column * tile_width + lane - reach;
    const int y0 = tiles.shape.y0 + row * tiles.shape.height;
    const int y1 = ::min(y0 + tiles.shape.height, tiles.y_end);
    const bool owns_column = lane >= reach && lane < warp_size - reach;
    fastest = __any_sync(whole_warp, tiles.traits[tile].near_edge)
                  ? march<true, Statistics>(fields, older, x, y0, y1, owns_column)
                  : march<false, Statistics>(fields, older, x, y0, y1, owns_column);
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
      fastest = max(fastest, __shfl_xor_sync(whole_warp, fastest, distance));
    }
  }
  __syncwarp();
  if (lane != 0) return;
  tiles.record(tile, older, fastest > 0);
  if (fastest > 0) keep_max_shared(&fields.clock->fastest, fastest);
}

}  // namespace

template <class T> TileShape Sweep<Device::gpu, T>::tile_shape(const Box& owned) {
  // Tall tiles repeat less work at their ends, but a small grid needs short ones to fill the GPU.
  const std::int64_t resident =
      gpu::multiprocessors() * blocks_per_multiprocessor<T> * warps_per_block;
  const std::int64_t rows = owned.size() / tile_width / resident + 1;
  return {-4, int(owned.begin[1]), tile_width, int(std::clamp<std::int64_t>(rows, 2, 32))};
}

template <class T> void Sweep<Device::gpu, T>::run(const Fields<T>& fields, const Tiles& tiles) {
  const auto kernel = fields.window_count > 0 ? sweep_tiles<true, T> : sweep_tiles<false, T>;
  const int blocks = (tiles.columns * tiles.rows + warps_per_block - 1) / warps_per_block;
  kernel<<<blocks, dim3(warp_size, warps_per_block)>>>(fields, tiles);
  gpu::check_launch();
}

template struct Sweep<Device::gpu, float>;
template struct Sweep<Device::gpu, double>;

}  // namespace pentad::flood
