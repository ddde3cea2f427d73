#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace pentad::test {

/// A whole number from `low` to `high`, inside a property.
inline int draw(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

inline double draw_real(double low, double high) {
  return low + (high - low) * draw(0, 9973) / 9973;
}

}  // namespace pentad::test
