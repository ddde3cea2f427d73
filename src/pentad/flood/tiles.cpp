#include "pentad/flood/tiles.hpp"

#include <algorithm>

#include "pentad/flood/domain.hpp"
#include "pentad/flood/sites.hpp"

namespace pentad::flood {
namespace {

/// Whether `test` holds for any stored block that overlaps `cells`.
template <class Test> bool any_block(const Domain& domain, const Box& cells, Test test) {
  const Box box = cells.within(domain.stored());
  for (int y = int(box.begin[1]) & -block_width; y < box.end[1]; y += block_width) {
    for (int x = int(box.begin[0]) & -block_width; x < box.end[0]; x += block_width) {
      if (test(x, y)) return true;
    }
  }
  return false;
}

}  // namespace

Tiles lay_tiles(const Domain& domain, TileShape shape) {
  const Box owned = domain.owned();
  return {.shape = shape,
          .columns = int((owned.end[0] - shape.x0 + shape.width - 1) / shape.width),
          .rows = int((owned.end[1] - shape.y0 + shape.height - 1) / shape.height),
          .y_end = int(owned.end[1])};
}

std::vector<TileTraits> classify(const Tiles& tiles, const Domain& domain, const Sites& sites) {
  const TileShape& shape = tiles.shape;
  const Box local = domain.decomposition().local();
  const std::int64_t ny = domain.decomposition().whole().end[1];
  std::vector<TileTraits> traits(tiles.size(), {.idle = true});
  for (int row = 0; row < tiles.rows; ++row) {
    for (int column = 0; column < tiles.columns; ++column) {
      const int x0 = shape.x0 + column * shape.width;
      const int y0 = shape.y0 + row * shape.height;
      const int x1 = x0 + shape.width;
      const int y1 = std::min(y0 + shape.height, tiles.y_end);
      TileTraits& tile = traits[tiles.index(column, row)];
      tile.idle = !any_block(domain, Box::plane(x0, x1, y0, y1),
                             [&](int x, int y) { return domain.has_inside(x, y); });
      tile.near_edge = any_block(domain, Box::plane(x0 - reach, x1 + reach, y0 - reach, y1 + reach),
                                 [&](int x, int y) { return !domain.is_all_inside(x, y); });
      tile.always_wet =
          (row == 0 && local.begin[1] > 0) || (row == tiles.rows - 1 && local.end[1] < ny);
    }
  }

  const auto tile_at = [&](int x, int y) -> TileTraits& {
    const int row = (std::clamp(y, shape.y0, tiles.y_end - 1) - shape.y0) / shape.height;
    return traits[tiles.index((x - shape.x0) / shape.width, row)];
  };
  for (const BoundarySite& site : sites.boundaries) {
    if (!site.is_owned) continue;
    tile_at(site.x, site.y).idle = false;
    if (site.type != BoundaryType::open) tile_at(site.x, site.y).always_wet = true;
  }
  for (const RiverSite& site : sites.rivers) {
    tile_at(site.x, site.y).always_wet = true;
    for (const int dy : {-1, 0, 1}) {
      for (const int dx : {-1, 0, 1}) tile_at(site.x + dx, site.y + dy).near_edge = true;
    }
  }
  return traits;
}

}  // namespace pentad::flood
