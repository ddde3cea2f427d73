#pragma once

#include <array>
#include <optional>

#include "pentad/core/box.hpp"
#include "pentad/core/ranks.hpp"

namespace pentad {

/// A box of sites shared out as a grid of smaller boxes, one per rank.
class Decomposition {
public:
  struct Rules {
    std::array<bool, max_axes> splittable{};
    std::array<bool, max_axes> periodic{};
    /// Cuts fall on multiples of this many sites.
    std::int64_t granule = 1;
  };

  /// Picks the grid of ranks that cuts the fewest faces. Throws if there are too many ranks.
  Decomposition(const Box& whole, const Rules& rules, Ranks ranks);

  [[nodiscard]] const Ranks& ranks() const { return ranks_; }
  [[nodiscard]] const Box& whole() const { return whole_; }
  [[nodiscard]] Box part(int rank) const;
  [[nodiscard]] Box local() const { return part(ranks_.rank()); }
  /// Only split axes have halos; along the others, indices wrap.
  [[nodiscard]] bool is_split(int axis) const { return parts_[axis] > 1; }
  /// The rank one step away in `direction`, whose entries are -1, 0 or 1.
  [[nodiscard]] std::optional<int> neighbour(const Index& direction) const;

  /// Streams every rank's part to the root's sink, a piece at a time, in rank order.
  void gather(const FieldSource& local_values, const FieldSink& sink) const;

private:
  [[nodiscard]] Index position(int rank) const;

  Box whole_;
  Rules rules_;
  Ranks ranks_;
  Index parts_{};
};

}  // namespace pentad
