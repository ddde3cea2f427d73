// Numbers for people to read.
#pragma once

#include <chrono>
#include <string>

namespace pentad {

std::string format_bytes(double bytes);
/// Such as "1.2 G".
std::string format_count(double count);
std::string format_duration(double seconds);

class Stopwatch {
public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace pentad
