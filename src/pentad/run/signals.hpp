#pragma once

#include <array>
#include <csignal>

namespace pentad {

/// While alive, SIGINT, SIGTERM, SIGHUP and SIGUSR1 only ask the run to stop.
class StopSignals {
public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  [[nodiscard]] static bool received();

private:
  static constexpr std::array caught{SIGINT, SIGTERM, SIGHUP, SIGUSR1};
  std::array<struct sigaction, caught.size()> earlier_{};
};

}  // namespace pentad
