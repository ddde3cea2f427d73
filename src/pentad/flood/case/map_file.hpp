#pragma once

#include <filesystem>
#include <optional>

#include "pentad/flood/case/variables.hpp"
#include "pentad/flood/simulation.hpp"
#include "pentad/io/netcdf.hpp"
#include "pentad/io/record_file.hpp"
#include "pentad/io/setting.hpp"

namespace pentad::flood {

/// The netCDF file of maps, in BG_Flood's layout. Every rank makes every call; the root writes.
class MapFile {
public:
  MapFile(const Setting& settings, const Grid& grid, bool is_root);

  void create(const std::filesystem::path& path, const std::string& crs, Simulation& simulation);
  /// Goes on after the first `records`; any later ones are written again, up to `final_records`.
  void reopen(const std::filesystem::path& path, std::size_t records, std::size_t final_records);
  /// Queues a record of the present state.
  void append(Simulation& simulation);
  [[nodiscard]] std::size_t records() const { return records_; }

private:
  void open_for_records(const std::filesystem::path& path);
  void define_grid(Netcdf& file, const std::string& crs) const;
  void define_blocks(Netcdf& file, const std::vector<bool>& active) const;
  void record_settings(Netcdf& file) const;

  const Setting& settings_;
  Grid grid_;
  bool is_root_;
  std::vector<const Variable*> variables_;
  /// Empty on all ranks but the root.
  std::optional<RecordFile> file_;
  std::size_t records_ = 0;
};

}  // namespace pentad::flood
