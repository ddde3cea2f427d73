#include "pentad/run/schedule.hpp"

#include <fmt/format.h>

#include <cmath>

namespace pentad {
namespace {

/// Times closer than this many intervals are one time, as 3 x 0.1 and 0.3 are.
constexpr double rounding = 1e-9;

}  // namespace

Schedule::Schedule(double start, double end, const Setting& interval)
    : start_(start), end_(end), interval_(interval.number()) {
  if (interval_ > 0 && (end - start) / interval_ > 1e6) {
    interval.fail(fmt::format("this makes {:.3g} outputs, and the limit is a million",
                              (end - start) / interval_));
  }
}

double Schedule::next_after(double time) const {
  if (interval_ == 0) return end_;
  double index = std::floor((time - start_) / interval_);
  while (start_ + index * interval_ <= time + rounding * interval_) ++index;
  const double next = start_ + index * interval_;
  return next < end_ - rounding * interval_ ? next : end_;
}

std::size_t Schedule::count_after(double time) const {
  std::size_t count = 0;
  for (; time < end_; ++count) time = next_after(time);
  return count;
}

}  // namespace pentad
