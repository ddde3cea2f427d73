#include "pentad/core/decomposition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace pentad {
namespace {

std::int64_t granules(const Box& whole, int axis, std::int64_t granule) {
  return (whole.extent(axis) + granule - 1) / granule;
}

/// Every way to write `count` as a product over the axes from `axis` down, slow axes cut most
/// first.
void for_each_factoring(int count, int axis, Index& parts, const std::function<void()>& visit) {
  if (axis < 0) {
    if (count == 1) visit();
    return;
  }
  for (int factor = count; factor >= 1; --factor) {
    if (count % factor != 0) continue;
    parts[axis] = factor;
    for_each_factoring(count / factor, axis - 1, parts, visit);
  }
}

}  // namespace

Decomposition::Decomposition(const Box& whole, const Rules& rules, Ranks ranks)
    : whole_(whole), rules_(rules), ranks_(ranks) {
  Index most{};
  for (int axis = 0; axis < max_axes; ++axis) {
    most[axis] = rules.splittable[axis] ? granules(whole, axis, rules.granule) : 1;
  }
  double fewest = std::numeric_limits<double>::infinity();
  Index parts{};
  for_each_factoring(ranks.size(), max_axes - 1, parts, [&] {
    double faces = 0;
    for (int axis = 0; axis < max_axes; ++axis) {
      if (parts[axis] > most[axis]) return;
      const bool wraps = rules.periodic[axis] && parts[axis] > 1;
      faces += double(parts[axis] - (wraps ? 0 : 1)) / double(whole.extent(axis));
    }
    if (faces < fewest) {
      fewest = faces;
      parts_ = parts;
    }
  });
  if (parts_[0] == 0) {
    throw InputError(fmt::format("this grid cannot be shared among {} ranks; it can use at most {}",
                                 ranks.size(), most[0] * most[1] * most[2] * most[3]));
  }
}

Index Decomposition::position(int rank) const {
  Index position{};
  for (int axis = 0; axis < max_axes; ++axis) {
    position[axis] = rank % parts_[axis];
    rank /= int(parts_[axis]);
  }
  return position;
}

Box Decomposition::part(int rank) const {
  const Index at = position(rank);
  Box box;
  for (int axis = 0; axis < max_axes; ++axis) {
    const auto cut = [&](std::int64_t i) {
      const std::int64_t granule = i * granules(whole_, axis, rules_.granule) / parts_[axis];
      return std::min(whole_.begin[axis] + granule * rules_.granule, whole_.end[axis]);
    };
    box.begin[axis] = cut(at[axis]);
    box.end[axis] = cut(at[axis] + 1);
  }
  return box;
}

std::optional<int> Decomposition::neighbour(const Index& direction) const {
  Index at = position(ranks_.rank());
  for (int axis = 0; axis < max_axes; ++axis) {
    at[axis] += direction[axis];
    if (!rules_.periodic[axis] && (at[axis] < 0 || at[axis] >= parts_[axis])) return std::nullopt;
    at[axis] = (at[axis] + parts_[axis]) % parts_[axis];
  }
  return int(Box{{}, parts_}.offset(at));
}

void Decomposition::gather(const FieldSource& local_values, const FieldSink& sink) const {
  std::vector<double> values;
  for (int owner = 0; owner < ranks_.size(); ++owner) {
    const bool mine = owner == ranks_.rank();
    if (!mine && !ranks_.is_root()) continue;
    for (const Box& piece : part(owner).pieces()) {
      values.resize(piece.size());
      const auto bytes = std::as_writable_bytes(std::span(values));
      if (mine) local_values(piece, values);
      if (!mine) ranks_.start({}, {{owner, 0, bytes}})();
      if (!ranks_.is_root()) ranks_.start({{0, 0, bytes}}, {})();
      if (ranks_.is_root()) sink(piece, values);
    }
  }
}

}  // namespace pentad
