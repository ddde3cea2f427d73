// From a case file and flags to validated settings, and from those to a case that is ready to run.
#pragma once

#include <span>

#include "pentad/run/solver.hpp"

namespace pentad {

struct Request {
  std::filesystem::path file;
  const Solver* solver = nullptr;
  Setting settings;
};

/// The solver's keys, then those that every solver has.
Schema full_schema(const Solver& solver);

Request read_request(const std::filesystem::path& file, const std::vector<Setting>& overrides,
                     std::span<const Solver> solvers, const Notify& notify);

/// Settles the device, precision, threads and seed, and records them in the request's settings.
/// `seed` is used if they have none; otherwise a fresh one is drawn.
Context make_context(Request& request, Ranks ranks, const Notify& notify,
                     std::optional<std::uint64_t> seed = {});

}  // namespace pentad
