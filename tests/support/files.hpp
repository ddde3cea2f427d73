#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "pentad/core/error.hpp"

namespace pentad::test {

/// A folder that lasts as long as the object.
class Scratch {
public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "pentad-XXXXXX";
    folder_ = mkdtemp(pattern.data());
  }
  ~Scratch() { std::filesystem::remove_all(folder_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }

  [[nodiscard]] std::filesystem::path write(const std::string& name,
                                            const std::string& bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }

private:
  std::filesystem::path folder_;
};

/// Matches a function that throws InputError with this in its message.
inline auto refuses(const std::string& message) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(message));
}

}  // namespace pentad::test
