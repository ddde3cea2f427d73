#pragma once

#include <filesystem>
#include <memory>

#include "pentad/flood/case/variables.hpp"
#include "pentad/flood/simulation.hpp"
#include "pentad/io/netcdf.hpp"
#include "pentad/io/setting.hpp"

namespace pentad::flood {

/// The netCDF file of maps, in BG_Flood's layout. Every rank makes every call; the root writes.
class MapFile {
public:
  MapFile(const Setting& settings, const Grid& grid, bool is_root);

  void create(const std::filesystem::path& file, const std::string& crs, Simulation& simulation);
  /// Goes on after the first `records`; any later ones are written again, up to `final_records`.
  void reopen(const std::filesystem::path& file, std::size_t records, std::size_t final_records);
  /// Queues a record of the present state.
  void append(Simulation& simulation);
  [[nodiscard]] std::size_t records() const { return records_; }

private:
  void define_grid(const std::string& crs);
  void define_blocks(const std::vector<bool>& active);
  void record_settings();

  const Setting& settings_;
  Grid grid_;
  bool is_root_;
  std::vector<const Variable*> variables_;
  std::shared_ptr<Netcdf> file_;
  std::size_t records_ = 0;
};

}  // namespace pentad::flood
