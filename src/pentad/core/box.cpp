#include "pentad/core/box.hpp"

#include <algorithm>

namespace pentad {
namespace {

constexpr std::int64_t piece_size = 1 << 20;

void cut(const Box& box, int axis, std::vector<Box>& pieces) {
  const std::int64_t layer = box.size() / box.extent(axis);
  const std::int64_t thickness = std::max<std::int64_t>(piece_size / layer, 1);
  for (Box piece = box; piece.begin[axis] < box.end[axis]; piece.begin[axis] += thickness) {
    piece.end[axis] = std::min(piece.begin[axis] + thickness, box.end[axis]);
    if (layer > piece_size && axis > 1) {
      cut(piece, axis - 1, pieces);
    } else {
      pieces.push_back(piece);
    }
  }
}

Box line(std::size_t count) { return Box::plane(0, std::int64_t(count), 0, 1); }

}  // namespace

bool Box::contains(const Box& other) const {
  for (int axis = 0; axis < max_axes; ++axis) {
    if (other.begin[axis] < begin[axis] || other.end[axis] > end[axis]) return false;
  }
  return true;
}

Box Box::within(const Box& other) const {
  Box shared;
  for (int axis = 0; axis < max_axes; ++axis) {
    shared.begin[axis] = std::max(begin[axis], other.begin[axis]);
    shared.end[axis] = std::max(std::min(end[axis], other.end[axis]), shared.begin[axis]);
  }
  return shared;
}

std::int64_t Box::offset(const Index& at) const {
  std::int64_t position = 0;
  for (int axis = max_axes - 1; axis >= 0; --axis) {
    position = position * extent(axis) + at[axis] - begin[axis];
  }
  return position;
}

void Box::for_each_row(const std::function<void(const Index&)>& visit) const {
  for (auto t = begin[3]; t < end[3]; ++t) {
    for (auto z = begin[2]; z < end[2]; ++z) {
      for (auto y = begin[1]; y < end[1]; ++y) visit({begin[0], y, z, t});
    }
  }
}

std::vector<Box> Box::pieces() const {
  std::vector<Box> pieces;
  if (size() > 0) cut(*this, max_axes - 1, pieces);
  return pieces;
}

FieldSource uniform_field(double value) {
  return [value](const Box&, std::span<double> values) { std::ranges::fill(values, value); };
}

void StateWriter::put(const std::string& name, const std::vector<double>& values) {
  field(name, line(values.size()), Precision::float64)(line(values.size()), values);
}

std::vector<double> StateReader::get(const std::string& name, std::size_t count) const {
  std::vector<double> values(count);
  field(name, line(count))(line(count), values);
  return values;
}

}  // namespace pentad
