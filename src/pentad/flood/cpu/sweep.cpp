// On the CPU a tile is one block. Each step merges the tiles that need it into patches, which
// threads take as they come free.
#include "pentad/flood/sweep.hpp"

#include <algorithm>
#include <vector>

#include "pentad/flood/cpu/march.hpp"

namespace pentad::flood {
namespace {

/// Tall patches repeat less work at their ends, but every thread needs several.
int tallest_patch(const Tiles& tiles, int widest) {
  const int threads = thread_count();
  return std::clamp(tiles.rows * tiles.columns / (widest * 16 * threads), 1, 8);
}

/// Also records the tiles that are skipped.
std::vector<Patch> find_patches(const Tiles& tiles, int older, int widest) {
  const int tallest = tallest_patch(tiles, widest);
  std::vector<Patch> patches;
  // By column, the last patch that began there.
  std::vector<int> latest(tiles.columns, -1);
  const auto add = [&](int column, const Patch& run) {
    if (latest[column] >= 0) {
      Patch& below = patches[latest[column]];
      if (below.columns == run.columns && below.near_edge == run.near_edge &&
          below.rows < tallest && below.y + below.rows * block_width == run.y) {
        ++below.rows;
        return;
      }
    }
    latest[column] = int(patches.size());
    patches.push_back(run);
  };

  for (int row = 0; row < tiles.rows; ++row) {
    const int first = tiles.index(0, row);
    for (int column = 0; column < tiles.columns;) {
      int end = column;
      while (end < tiles.columns && tiles.needs_sweep(first + end, older)) ++end;
      if (end < tiles.columns) tiles.record(first + end, older, false);
      for (int pieces = (end - column + widest - 1) / widest; pieces > 0; --pieces) {
        const int columns = (end - column) / pieces;
        const bool near_edge =
            std::any_of(tiles.traits + first + column, tiles.traits + first + column + columns,
                        [](TileTraits traits) { return traits.near_edge; });
        add(column, {tiles.shape.x0 + column * block_width, tiles.shape.y0 + row * block_width,
                     columns, 1, near_edge});
        column += columns;
      }
      ++column;
    }
  }
  return patches;
}

}  // namespace

template <class T> TileShape Sweep<Device::cpu, T>::tile_shape(const Box& owned) {
  return {-block_width, int(owned.begin[1]) & -block_width, block_width, block_width};
}

template <class T> void Sweep<Device::cpu, T>::run(const Fields<T>& fields, const Tiles& tiles) {
  if (!fields.clock->is_stepping()) return;
  const std::vector<Patch> patches = find_patches(tiles, fields.clock->older(), widest_patch<T>);
#pragma omp parallel num_threads(std::clamp(int(patches.size()), 1, thread_count()))
  {
    const FlushSubnormals flush;
    March<T> march(fields, tiles);
    T fastest = 0;
#pragma omp for schedule(dynamic) nowait
    for (const Patch& patch : patches) {
      fastest = max(fastest, patch.near_edge ? march.template run<true>(patch)
                                             : march.template run<false>(patch));
    }
    keep_max_shared(&fields.clock->fastest, fastest);
  }
}

template struct Sweep<Device::cpu, float>;
template struct Sweep<Device::cpu, double>;

}  // namespace pentad::flood
