#pragma once

#include <bitset>
#include <vector>

#include "pentad/core/decomposition.hpp"
#include "pentad/flood/block_index.hpp"
#include "pentad/flood/model.hpp"

namespace pentad::flood {

/// Which cells are inside the domain, and which blocks this rank stores. Ranks own whole rows of
/// blocks.
class Domain {
public:
  /// Reads the bed once.
  Domain(const Model& model, Ranks ranks);

  [[nodiscard]] const Decomposition& decomposition() const { return decomposition_; }
  /// This rank's cells, with the boundary cells around the grid that belong to it.
  [[nodiscard]] Box owned() const;
  /// Every cell of every block that may be stored here, halo included.
  [[nodiscard]] Box stored() const;

  /// For any cell within two blocks of this rank's rows.
  [[nodiscard]] bool is_inside(int x, int y) const;
  /// The edge that a cell outside the domain belongs to.
  [[nodiscard]] Edge edge_of(int x, int y) const;
  /// Whether the block with this cell has any inside, and whether it has nothing else.
  [[nodiscard]] bool has_inside(int x, int y) const;
  [[nodiscard]] bool is_all_inside(int x, int y) const;

  [[nodiscard]] const BlockIndex& index() const { return index_; }
  [[nodiscard]] const std::vector<Offset>& directory() const { return directory_; }
  /// The number of values in a plane.
  [[nodiscard]] std::size_t plane_size() const { return plane_size_; }

  Domain(const Domain&) = delete;
  Domain& operator=(const Domain&) = delete;

private:
  using Cells = std::bitset<block_cells>;
  void survey(const Model& model);
  void assign_offsets();

  Decomposition decomposition_;
  BlockIndex index_{};
  int rows_ = 0;
  std::vector<Cells> inside_;
  std::vector<Offset> directory_;
  std::size_t plane_size_ = 0;
};

}  // namespace pentad::flood
