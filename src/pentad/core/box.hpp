// Boxes of global indices, and the interfaces through which solvers take and give their values.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "pentad/core/device.hpp"

namespace pentad {

inline constexpr int max_axes = 4;
using Index = std::array<std::int64_t, max_axes>;

/// Half-open on every axis. Its values are listed with axis 0 fastest; unused axes have extent 1.
struct Box {
  Index begin{0, 0, 0, 0};
  Index end{1, 1, 1, 1};

  static Box plane(std::int64_t x0, std::int64_t x1, std::int64_t y0, std::int64_t y1) {
    return {{x0, y0, 0, 0}, {x1, y1, 1, 1}};
  }
  [[nodiscard]] std::int64_t extent(int axis) const { return end[axis] - begin[axis]; }
  [[nodiscard]] std::int64_t size() const { return extent(0) * extent(1) * extent(2) * extent(3); }
  [[nodiscard]] bool contains(const Box& other) const;
  /// The part that `other` shares; its size is zero if there is none.
  [[nodiscard]] Box within(const Box& other) const;
  /// The position of `at` in the list of this box's values.
  [[nodiscard]] std::int64_t offset(const Index& at) const;
  /// The index of the first value of each row along axis 0, in order.
  void for_each_row(const std::function<void(const Index&)>& visit) const;
  /// Consecutive pieces of whole rows, small enough to stage in memory.
  [[nodiscard]] std::vector<Box> pieces() const;

  bool operator==(const Box&) const = default;
};

/// Fills in the values of any box that it is asked for.
using FieldSource = std::function<void(const Box&, std::span<double>)>;
/// Takes a field one box at a time.
using FieldSink = std::function<void(const Box&, std::span<const double>)>;

/// A source with one value everywhere.
FieldSource uniform_field(double value);

/// Where a solver saves its state, by name and global index. Only the root rank's calls count.
class StateWriter {
public:
  virtual ~StateWriter() = default;
  virtual FieldSink field(const std::string& name, const Box& whole, Precision precision) = 0;
  void put(const std::string& name, const std::vector<double>& values);
};

/// Gives back what a StateWriter took, on any rank.
class StateReader {
public:
  virtual ~StateReader() = default;
  [[nodiscard]] virtual FieldSource field(const std::string& name, const Box& whole) const = 0;
  [[nodiscard]] std::vector<double> get(const std::string& name, std::size_t count) const;
};

}  // namespace pentad
