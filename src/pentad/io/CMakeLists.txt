pentad_library(io
  SOURCES ascii_grid.cpp checkpoint.cpp file.cpp image.cpp io_thread.cpp netcdf.cpp raster_gdal.cpp
          raster_netcdf.cpp record_file.cpp resample.cpp schema.cpp series_file.cpp setting.cpp text.cpp toml.cpp
  USES core
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE GDAL::GDAL netCDF::netcdf Threads::Threads tomlplusplus::tomlplusplus ZLIB::ZLIB
          ${HDF5_C_LIBRARIES} ${DEFLATE_LIBRARY})
target_include_directories(pentad_io SYSTEM PRIVATE ${HDF5_INCLUDE_DIRS})
