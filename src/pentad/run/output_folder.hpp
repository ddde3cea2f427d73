#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "pentad/io/file.hpp"

namespace pentad {

/// Keeps a run from destroying anything: its inputs, earlier results, or a run still going.
class OutputFolder {
public:
  using Paths = std::vector<std::filesystem::path>;

  explicit OutputFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path summary() const { return path_ / "summary.json"; }
  [[nodiscard]] std::filesystem::path checkpoint() const { return path_ / "checkpoint.pentad"; }

  /// Throws InputError if two outputs share a name, if one is an input, or if one is already there
  /// and may not be replaced.
  void check(const Paths& outputs, const Paths& inputs, bool may_replace) const;
  /// Creates the folder, and holds it against other runs.
  void claim();
  /// Removes earlier files with the names of these outputs, and makes their subfolders.
  void clear(const Paths& outputs) const;

private:
  [[nodiscard]] Paths all_files(const Paths& outputs) const;

  std::filesystem::path path_;
  std::optional<File> lock_;
};

}  // namespace pentad
