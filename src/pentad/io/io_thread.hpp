// The one thread that calls netCDF, HDF5 and GDAL, none of which is safe to share. It also
// compresses and writes output while the solver goes on.
#pragma once

#include <cstddef>
#include <functional>

namespace pentad::io_thread {

/// Runs `job` after the queued ones, waits for it, and passes on what it throws.
void call(const std::function<void()>& job);

/// Queues a job that holds `bytes` of memory, waiting first if too much is queued. After a job has
/// thrown, the queued ones are dropped, and the next post or flush throws the same.
void post(std::size_t bytes, std::function<void()> job);

/// Waits for the queued jobs.
void flush();

}  // namespace pentad::io_thread
