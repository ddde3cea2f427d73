#include "pentad/run/progress_display.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace pentad {

ProgressDisplay::ProgressDisplay(const Progress& start, bool visible)
    : start_(start),
      visible_(visible),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_showing_(on_terminal_ ? 0.2 : 10) {}

ProgressDisplay::~ProgressDisplay() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void ProgressDisplay::show(const Progress& now) {
  const double seconds = watch_.seconds();
  if (!visible_ || seconds < next_showing_ || now.fraction <= start_.fraction) return;
  next_showing_ = seconds + (on_terminal_ ? 0.2 : std::min(seconds, 600.));
  const double rate = double(now.steps - start_.steps) * now.updates_per_step / seconds;
  const double left = seconds * (1 - now.fraction) / (now.fraction - start_.fraction);
  const std::string line = fmt::format("{:3.0f}%  {}  {}updates/s  {} left", 100 * now.fraction,
                                       now.position, format_count(rate), format_duration(left));
  constexpr int width = 20;
  const std::string bar(std::size_t(now.fraction * width), '#');
  // A log that has gone away is no reason to end the run, so the result is not checked.
  std::fputs(
      (on_terminal_ ? fmt::format("\r[{:{}}] {}\x1b[K", bar, width, line) : line + "\n").c_str(),
      stderr);
  drawn_ = on_terminal_;
}

}  // namespace pentad
