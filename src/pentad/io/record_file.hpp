#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "pentad/core/box.hpp"

namespace pentad {

/// Adds records to a netCDF-4 file that Netcdf has laid out and closed. It hands HDF5 chunks that
/// several threads have compressed, since the library's own filter runs on one and is slower.
class RecordFile {
public:
  RecordFile(const std::filesystem::path& file, const std::vector<std::string>& variables);

  /// A sink for one record of a compressed variable whose chunks span all but its slowest axis.
  /// It takes the values in the order of the file, and stores NaN as the fill value.
  [[nodiscard]] FieldSink field(const std::string& name, std::size_t record) const;
  /// Queues the record's value of a variable of time alone, and leaves a complete file on disk.
  void finish_record(const std::string& variable, std::size_t record, double value) const;

private:
  class Handle;
  std::shared_ptr<Handle> handle_;
};

}  // namespace pentad
