// What the users of GDAL share. Call these only on the I/O thread.
#pragma once

#include <gdal.h>

#include <memory>
#include <mutex>

#include "pentad/io/io_thread.hpp"

namespace pentad {

inline void start_gdal() {
  static std::once_flag once;
  std::call_once(once, [] {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    GDALAllRegister();
  });
  CPLErrorReset();
}

/// Closes the dataset on the I/O thread, whichever thread lets go of it last.
inline std::shared_ptr<void> own_dataset(GDALDatasetH dataset) {
  if (dataset == nullptr) return nullptr;
  return {dataset, [](GDALDatasetH closing) { io_thread::call([=] { GDALClose(closing); }); }};
}

}  // namespace pentad
