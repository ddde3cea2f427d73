// Time and the time step. They live on the device, so that steps need no word from the host.
#pragma once

#include <cmath>
#include <cstdint>

#include "pentad/core/scalar.hpp"

namespace pentad::flood {

struct Clock {
  // Set once.
  double start = 0;
  double dx = 0;
  /// How far the fastest signal may travel in a step: the CFL number times dx.
  double stride = 0;
  double shortest_step = 0;

  // The state, which a checkpoint keeps.
  double time = 0;
  std::int64_t steps = 0;
  /// The fastest signal found since the last step began.
  double fastest = 0;
  /// The most that the next step may last, whatever the signals allow.
  double longest_step = 0;

  // The request in hand. Steps queued past its end do nothing.
  double until = 0;
  std::int64_t first_step = 0;
  std::int64_t last_step = 0;

  // The step under way: from `step_start` to `time`. Its length is zero if there is none.
  double step_start = 0;
  double dt = 0;
  double dt_over_dx = 0;
  double dx_over_dt = 0;
  bool failed = false;

  [[nodiscard]] PENTAD_INLINE bool is_done() const {
    return failed || time >= until || steps >= last_step;
  }
  [[nodiscard]] PENTAD_INLINE bool is_stepping() const { return dt > 0; }
  /// Which of the two copies of the state holds the values at `time`.
  [[nodiscard]] PENTAD_INLINE int newer() const { return int(steps & 1); }
  [[nodiscard]] PENTAD_INLINE int older() const { return 1 - newer(); }
  [[nodiscard]] PENTAD_INLINE double stable_step() const { return stride / max(fastest, 1e-30); }

  /// Chooses the next step and moves the clock to its end.
  PENTAD_INLINE void begin_step() {
    constexpr double growth = 1.5;
    constexpr double day = 86400;
    dt = 0;
    if (is_done()) return;
    const double allowed = min(stable_step(), longest_step);
    // Equal steps to the end of the request, rather than a sliver at the last.
    const double remaining = until - time;
    const double count = std::ceil(remaining / allowed);
    const double end = count <= 1 ? until : time + (count < 1e15 ? remaining / count : allowed);
    failed = !(stable_step() >= shortest_step && end > time);
    if (failed) return;
    step_start = time;
    dt = end - time;
    dt_over_dx = dt / dx;
    dx_over_dt = dx / dt;
    time = end;
    ++steps;
    fastest = 0;
    longest_step = min(growth * allowed, day);
  }
};

}  // namespace pentad::flood
