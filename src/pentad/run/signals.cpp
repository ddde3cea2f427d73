#include "pentad/run/signals.hpp"

#include <atomic>

namespace pentad {
namespace {

std::atomic<bool> stop_requested = false;

}  // namespace

StopSignals::StopSignals() {
  stop_requested = false;
  struct sigaction action{};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < caught.size(); ++i) {
    sigaction(caught[i], nullptr, &earlier_[i]);
    const bool under_nohup = caught[i] == SIGHUP && earlier_[i].sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(caught[i], &action, nullptr);
  }
}

StopSignals::~StopSignals() {
  for (std::size_t i = 0; i < caught.size(); ++i) sigaction(caught[i], &earlier_[i], nullptr);
}

bool StopSignals::received() { return stop_requested; }

}  // namespace pentad
