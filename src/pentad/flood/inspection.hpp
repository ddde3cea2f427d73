// Kernels that look at the whole state between steps.
#pragma once

#include "pentad/core/box.hpp"
#include "pentad/core/exact_sum.hpp"
#include "pentad/flood/fields.hpp"

namespace pentad::flood {

/// Totals and extremes over the cells inside the domain.
struct Census {
  ExactSum depth;
  double wet_cells = 0;
  double deepest = 0;
  double fastest = 0;
  /// The first cell, counted along rows, with the fastest signal.
  std::int64_t fastest_cell = 0;
  /// The speed of a front falling from any wet cell to its lowest neighbour.
  double steepest = 0;

  PENTAD_INLINE friend Census operator+(const Census& a, const Census& b) {
    const bool first =
        a.fastest > b.fastest || (a.fastest == b.fastest && a.fastest_cell < b.fastest_cell);
    return {a.depth + b.depth,
            a.wet_cells + b.wet_cells,
            max(a.deepest, b.deepest),
            max(a.fastest, b.fastest),
            first ? a.fastest_cell : b.fastest_cell,
            max(a.steepest, b.steepest)};
  }
};

/// The place of a kept statistic among a window's peaks, or among its sums.
constexpr int plane_of(std::uint32_t kept, Quantity quantity) {
  int plane = 0;
  const Quantity first =
      quantity < Quantity::wet_duration ? Quantity::max_depth : Quantity::wet_duration;
  for (int before = int(first); before < int(quantity); ++before) plane += int(kept >> before & 1);
  return plane;
}

struct Plane {
  void* values;
  Precision precision;
};

/// Arrays of values are in the memory of the device, in the order of the box.
template <Device D, class T> struct Inspection {
  static Census census(const Fields<T>& fields, const Box& box);
  /// NaN outside the domain, and for a time that has not come.
  static void evaluate(const Fields<T>& fields, Quantity quantity, int window, const Box& box,
                       double* values);
  /// Takes in a maximum, a time or a wet duration from before this run. NaN means none.
  static void inherit(const Fields<T>& fields, Quantity quantity, int window, const Box& box,
                      const double* values);
  /// Starts the chosen statistics of a window afresh from the present state.
  static void restart(const Fields<T>& fields, int window, bool peaks, bool means);
  /// Stills the dry cells of a state that has just been set, and empties those outside.
  static void settle(const Fields<T>& fields);
  /// Copy between a plane and a box. Cells outside the domain read as zero.
  static void get(const Fields<T>& fields, Plane plane, const Box& box, double* values);
  static void set(const Fields<T>& fields, Plane plane, const Box& box, const double* values);
};

}  // namespace pentad::flood
