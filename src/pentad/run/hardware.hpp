#pragma once

#include <string_view>

#include "pentad/run/solver.hpp"

namespace pentad {

/// Picks and selects a device for `request`, which is "auto", "cpu" or "gpu". Ranks on one machine
/// take its GPUs in turn, from `gpu_index`. Throws InputError if a GPU is required and there is
/// none.
Device select_device(std::string_view request, int gpu_index, const Ranks& ranks);

/// Zero shares the machine's cores among its ranks.
void select_threads(int threads, const Ranks& ranks);

/// This rank's share of what the device has free.
double memory_share(Device device, const Ranks& ranks);

}  // namespace pentad
