// Tiles are the units of work of a sweep. One that is dry, and has no wet neighbour, is skipped.
// Results do not depend on their shape, which each device chooses for itself.
#pragma once

#include <cstdint>
#include <vector>

#include "pentad/core/portable.hpp"

namespace pentad::flood {

class Domain;
struct Sites;

struct TileShape {
  int x0;
  int y0;
  int width;
  int height;
};

struct TileTraits {
  /// Its stencils reach a boundary or a river.
  bool near_edge : 1;
  /// Water can appear in it from a river, a boundary or another rank.
  bool always_wet : 1;
  /// Nothing in it ever changes.
  bool idle : 1;
};

/// A grid of tiles, whose arrays have a border of one idle tile.
struct Tiles {
  TileShape shape;
  int columns;
  int rows;
  /// Cells from this row on belong to another rank.
  int y_end;
  const TileTraits* traits;
  /// Whether a tile holds moving water, for each copy of the state.
  std::uint8_t* wet[2];
  /// Whether a tile may have changed in the last step, so that its two copies differ.
  std::uint8_t* changed;

  [[nodiscard]] PENTAD_INLINE int index(int column, int row) const {
    return (row + 1) * (columns + 2) + column + 1;
  }
  [[nodiscard]] PENTAD_INLINE int size() const { return (rows + 2) * (columns + 2); }

  [[nodiscard]] PENTAD_INLINE bool may_change(int tile, int older) const {
    const std::uint8_t* was = older == 0 ? wet[0] : wet[1];
    const int row = columns + 2;
    return (was[tile] | was[tile - 1] | was[tile + 1] | was[tile - row] | was[tile + row]) != 0;
  }
  [[nodiscard]] PENTAD_INLINE bool needs_sweep(int tile, int older) const {
    return !traits[tile].idle && (may_change(tile, older) || changed[tile] != 0);
  }
  /// To be called for every tile in every step, swept or not.
  PENTAD_INLINE void record(int tile, int older, bool holds_water) const {
    changed[tile] = may_change(tile, older);
    (older == 0 ? wet[1] : wet[0])[tile] = holds_water || traits[tile].always_wet;
  }
};

/// Covers the cells that this rank owns. The pointers are left null.
Tiles lay_tiles(const Domain& domain, TileShape shape);
std::vector<TileTraits> classify(const Tiles& tiles, const Domain& domain, const Sites& sites);

}  // namespace pentad::flood
