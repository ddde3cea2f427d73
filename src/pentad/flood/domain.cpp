#include "pentad/flood/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pentad::flood {
namespace {

constexpr int margin = 2 * block_width;

int blocks_over(std::int64_t cells) { return int((cells + block_width - 1) / block_width); }

int place_in_block(int x, int y) {
  return int(unsigned(y) % block_width * block_width + unsigned(x) % block_width);
}

}  // namespace

Domain::Domain(const Model& model, Ranks ranks)
    : decomposition_(model.grid.cells(), {.splittable = {false, true}, .granule = block_width},
                     ranks) {
  const Box local = decomposition_.local();
  rows_ = blocks_over(local.extent(1) + 2 * std::int64_t(margin));
  index_.columns = blocks_over(local.extent(0) + 2 * std::int64_t(margin));
  index_.x0 = -margin;
  index_.y0 = int(local.begin[1]) - margin;
  survey(model);
  assign_offsets();
  const bool any_inside =
      std::ranges::any_of(inside_, [](const Cells& cells) { return cells.any(); });
  if (ranks.max(any_inside ? 1 : 0) == 0) {
    throw InputError("the domain is empty: all of the terrain is missing, or at or above `mask`");
  }
}

void Domain::survey(const Model& model) {
  inside_.resize(std::size_t(rows_) * index_.columns);
  const Grid& grid = model.grid;
  const int end =
      int(std::min<std::int64_t>(index_.y0 + std::int64_t(rows_) * block_width, grid.ny));
  std::vector<double> bed;
  for (int y0 = std::max(index_.y0, 0); y0 < end; y0 += block_width) {
    const Box band = Box::plane(0, grid.nx, y0, std::min(y0 + block_width, end));
    bed.resize(band.size());
    model.bed(band, bed);
    for (int x0 = 0; x0 < grid.nx; x0 += block_width) {
      Cells cells;
      bool below_mask = false;
      for (int y = y0; y < band.end[1]; ++y) {
        for (int x = x0; x < std::min<std::int64_t>(x0 + block_width, grid.nx); ++x) {
          const double height = bed[(y - y0) * grid.nx + x];
          if (std::abs(height) > 1e6) {
            throw InputError(
                fmt::format("the bed at ({:g}, {:g}) is {:g} m; if that marks missing "
                            "data, declare it as the terrain's nodata value",
                            grid.x(x), grid.y(y), height));
          }
          cells[place_in_block(x, y)] = !std::isnan(height);
          below_mask |= height < model.mask;
        }
      }
      if (below_mask) inside_[index_.entry(x0, y0)] = cells;
    }
  }
}

void Domain::assign_offsets() {
  directory_.resize(inside_.size());
  std::size_t next = block_cells;
  const Box cells = stored();
  for (int y = int(cells.begin[1]); y < cells.end[1]; y += block_width) {
    for (int x = int(cells.begin[0]); x < cells.end[0]; x += block_width) {
      bool needed = false;
      for (const int dy : {-block_width, 0, block_width}) {
        for (const int dx : {-block_width, 0, block_width}) needed |= has_inside(x + dx, y + dy);
      }
      if (!needed) continue;
      directory_[index_.entry(x, y)] = Offset(next);
      next += block_cells;
    }
  }
  if (next > std::numeric_limits<Offset>::max()) {
    throw InputError(
        fmt::format("{} cells on one rank is past the limit of 2^32; use more ranks", next));
  }
  // An odd number of cache lines more keeps a cell's values in different cache sets.
  plane_size_ = next + 80;
  index_.directory = directory_.data();
}

Box Domain::owned() const {
  Box box = decomposition_.local();
  for (const int axis : {0, 1}) {
    if (box.begin[axis] == 0) --box.begin[axis];
    if (box.end[axis] == decomposition_.whole().end[axis]) ++box.end[axis];
  }
  return box;
}

Box Domain::stored() const {
  return Box::plane(index_.x0 + block_width,
                    index_.x0 + std::int64_t(index_.columns - 1) * block_width,
                    index_.y0 + block_width, index_.y0 + std::int64_t(rows_ - 1) * block_width);
}

bool Domain::is_inside(int x, int y) const {
  return inside_[index_.entry(x, y)][place_in_block(x, y)];
}
bool Domain::has_inside(int x, int y) const { return inside_[index_.entry(x, y)].any(); }
bool Domain::is_all_inside(int x, int y) const { return inside_[index_.entry(x, y)].all(); }

Edge Domain::edge_of(int x, int y) const {
  const Box& grid = decomposition_.whole();
  if (x < 0) return Edge::left;
  if (x >= grid.end[0]) return Edge::right;
  if (y < 0) return Edge::bottom;
  return y >= grid.end[1] ? Edge::top : Edge::mask;
}

}  // namespace pentad::flood
