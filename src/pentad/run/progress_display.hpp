#pragma once

#include "pentad/run/solver.hpp"
#include "pentad/run/units.hpp"

namespace pentad {

/// A bar on a terminal, or an occasional line in a log. It writes to standard error.
class ProgressDisplay {
public:
  ProgressDisplay(const Progress& start, bool visible);
  ~ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void show(const Progress& now);

private:
  Progress start_;
  bool visible_;
  bool on_terminal_;
  bool drawn_ = false;
  Stopwatch watch_;
  double next_showing_;
};

}  // namespace pentad
