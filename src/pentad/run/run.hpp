// The one run loop: outputs, progress, signals, checkpoints and the summary, for every solver.
#pragma once

#include <limits>
#include <nlohmann/json.hpp>

#include "pentad/run/request.hpp"

namespace pentad {

struct RunOptions {
  std::filesystem::path out;
  bool resume = false;
  bool overwrite = false;
  /// Seconds of wall-clock time.
  double max_runtime = std::numeric_limits<double>::infinity();
  bool show_progress = false;
  Ranks ranks;
  Notify notify = [](const std::string&) {};
  /// Takes one line about the run as it starts.
  Notify announce = [](const std::string&) {};
};

/// Returns the summary, whose `finished` is false if the run stopped early and can be resumed.
Json run(Request request, const RunOptions& options);

/// Reads all input, as a run would, and describes the run without starting it.
std::string check(Request request, const RunOptions& options);

/// Indented, with anything that is not UTF-8 replaced.
std::string to_text(const Json& json);

}  // namespace pentad
