// Cells are stored in blocks of 16 x 16, found through a directory. Only blocks in or beside the
// domain take memory, and a kernel that can address one level can address any level of a quadtree.
#pragma once

#include <cstdint>

#include "pentad/core/portable.hpp"

namespace pentad::flood {

inline constexpr int block_width = 16;
inline constexpr int block_cells = block_width * block_width;

/// A cell's update reads this many cells to each side.
inline constexpr int reach = 2;

/// The position of a cell in a plane of values.
using Offset = std::uint32_t;

/// Blocks without memory share the first block of each plane, which holds wall and is never
/// written.
PENTAD_INLINE bool is_stored(Offset offset) { return offset >= block_cells; }

struct BlockIndex {
  /// The offset of each block. It covers a rank's rows, with a margin of two blocks all round.
  const Offset* directory;
  int columns;
  /// The global cell at the directory's south-west corner.
  int x0;
  int y0;

  [[nodiscard]] PENTAD_INLINE std::int64_t entry(int x, int y) const {
    return std::int64_t(unsigned(y - y0) / block_width) * columns + unsigned(x - x0) / block_width;
  }
  [[nodiscard]] PENTAD_INLINE Offset operator()(int x, int y) const {
    return directory[entry(x, y)] + unsigned(y) % block_width * block_width +
           unsigned(x) % block_width;
  }
};

}  // namespace pentad::flood
