// A quantity that is linear in time between given points, and constant beyond them.
#pragma once

#include <vector>

#include "pentad/core/scalar.hpp"

namespace pentad {

struct Knot {
  double time;
  double value;
};

/// At least one knot, in time order. Two knots at one time make a jump.
using Series = std::vector<Knot>;

/// A series in the memory of either device.
struct SeriesView {
  const Knot* knots = nullptr;
  int count = 0;

  [[nodiscard]] PENTAD_INLINE double at(double time) const {
    return before_knot(first_after(time), time);
  }

  [[nodiscard]] PENTAD_INLINE double integral(double from, double to) const {
    int next = first_after(from);
    Knot last{from, before_knot(next, from)};
    double twice = 0;
    for (; next < count && to > knots[next].time; last = knots[next++]) {
      twice += (last.value + knots[next].value) * (knots[next].time - last.time);
    }
    return (twice + (last.value + before_knot(next, to)) * (to - last.time)) / 2;
  }

  [[nodiscard]] PENTAD_INLINE double peak(double from, double to) const {
    int next = first_after(from);
    double highest = before_knot(next, from);
    for (; next < count && to > knots[next].time; ++next) highest = max(highest, knots[next].value);
    return max(highest, before_knot(next, to));
  }

  [[nodiscard]] PENTAD_INLINE int first_after(double time) const {
    int low = 0;
    for (int high = count; low < high;) {
      const int middle = (low + high) / 2;
      if (knots[middle].time <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// The value at a time on the stretch that ends at knot `next`.
  [[nodiscard]] PENTAD_INLINE double before_knot(int next, double time) const {
    if (next == 0) return knots[0].value;
    if (next == count) return knots[count - 1].value;
    const Knot a = knots[next - 1];
    const Knot b = knots[next];
    return a.value + (b.value - a.value) * ((time - a.time) / (b.time - a.time));
  }
};

inline SeriesView view_of(const Series& series) { return {series.data(), int(series.size())}; }

}  // namespace pentad
