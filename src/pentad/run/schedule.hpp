#pragma once

#include <cstddef>

#include "pentad/io/setting.hpp"

namespace pentad {

/// Output times: every `interval` from the start, and the end. They depend on nothing else, so a
/// resumed run meets the same ones.
class Schedule {
public:
  /// An interval of zero leaves only the end. Throws InputError past a million outputs.
  Schedule(double start, double end, const Setting& interval);

  [[nodiscard]] double end() const { return end_; }
  [[nodiscard]] double next_after(double time) const;
  [[nodiscard]] std::size_t count_after(double time) const;

private:
  double start_;
  double end_;
  double interval_;
};

}  // namespace pentad
