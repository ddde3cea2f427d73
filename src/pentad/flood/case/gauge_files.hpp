#pragma once

#include <filesystem>
#include <vector>

#include "pentad/flood/simulation.hpp"

namespace pentad::flood {

/// One text file per gauge, in BG_Flood's layout. Only the root uses it.
class GaugeFiles {
public:
  explicit GaugeFiles(std::vector<std::filesystem::path> files = {}) : files_(std::move(files)) {}

  void create(const Model& model) const;
  /// Queues the rows.
  void append(std::vector<std::vector<Reading>> readings) const;
  /// In bytes, once the queued rows are written.
  [[nodiscard]] std::vector<double> lengths() const;
  /// Drops the rows written since lengths() gave these.
  void cut_back(const std::vector<double>& lengths) const;

private:
  std::vector<std::filesystem::path> files_;
};

}  // namespace pentad::flood
