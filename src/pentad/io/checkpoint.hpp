// Checkpoint files; docs/running.md gives the format. Arrays are stored by global index, so a
// checkpoint does not depend on the device or the number of ranks.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "pentad/core/box.hpp"
#include "pentad/io/file.hpp"
#include "pentad/io/setting.hpp"

namespace pentad {

inline constexpr std::uint64_t checkpoint_version = 1;

/// Writes beside `file`, which stays as it was until commit().
class CheckpointWriter final : public StateWriter {
public:
  explicit CheckpointWriter(const std::filesystem::path& file);
  ~CheckpointWriter() override;
  CheckpointWriter(const CheckpointWriter&) = delete;
  CheckpointWriter& operator=(const CheckpointWriter&) = delete;

  FieldSink field(const std::string& name, const Box& whole, Precision precision) override;
  /// `run` is kept for the reader.
  void commit(const Json& run);

private:
  std::filesystem::path target_;
  File draft_;
  std::uint64_t end_;
  Json arrays_ = Json::object();
};

/// Throws InputError if the file is damaged, or not a checkpoint that this version can read.
class CheckpointReader final : public StateReader {
public:
  explicit CheckpointReader(const std::filesystem::path& file);

  /// Reads every array, to compare it with its checksum.
  void verify() const;
  [[nodiscard]] const Json& run() const { return index_.at("run"); }
  [[nodiscard]] FieldSource field(const std::string& name, const Box& whole) const override;

private:
  [[noreturn]] void fail(std::string_view problem) const;

  std::string name_;
  File file_;
  Json index_;
};

}  // namespace pentad
