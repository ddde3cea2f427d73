#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace pentad {

/// An open file. Every failure throws RunError with its name and the system's reason.
class File {
public:
  enum class Mode : std::uint8_t { read, create, append };

  File(std::filesystem::path path, Mode mode);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] std::uint64_t size() const;
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write(std::uint64_t offset, std::span<const std::byte> bytes);
  void append(std::string_view text) { write(size(), std::as_bytes(std::span(text))); }
  /// Waits until the contents would survive a power cut.
  void sync();
  /// Syncs, then takes the place of `target` in one step.
  void replace(const std::filesystem::path& target);
  /// Held until the file is closed. False if another process holds it.
  [[nodiscard]] bool try_lock();

private:
  [[noreturn]] void fail(std::string_view doing) const;

  std::filesystem::path path_;
  int descriptor_;
};

/// Where the next version of a file is written before it replaces the old one.
std::filesystem::path draft_of(const std::filesystem::path& file);

}  // namespace pentad
