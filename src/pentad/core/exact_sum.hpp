#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "pentad/core/portable.hpp"

namespace pentad {

/// A sum that does not depend on the order of its terms. Terms are cut to multiples of 2^-64, and
/// the total must stay below 2^63.
class ExactSum {
public:
  ExactSum() = default;
  PENTAD_INLINE explicit ExactSum(double term) {
    const double size = std::fabs(term);
    const double whole = std::floor(size);
    const Wide bits = Wide(std::uint64_t(whole)) << 64 | std::uint64_t((size - whole) * 0x1p64);
    bits_ = term < 0 ? -bits : bits;
  }
  PENTAD_INLINE friend ExactSum operator+(ExactSum a, ExactSum b) {
    a.bits_ += b.bits_;
    return a;
  }
  [[nodiscard]] double value() const { return double(SignedWide(bits_)) * 0x1p-64; }

  /// Four whole numbers below 2^32. Digits may be added, as doubles, before they are put together.
  [[nodiscard]] std::vector<double> digits() const {
    std::vector<double> digits;
    for (int shift = 0; shift < 128; shift += 32) digits.push_back(std::uint32_t(bits_ >> shift));
    return digits;
  }
  static ExactSum from_digits(std::span<const double> digits) {
    ExactSum sum;
    for (int i = 0; i < 4; ++i) sum.bits_ += Wide(std::uint64_t(digits[i])) << (32 * i);
    return sum;
  }

private:
  using Wide = __uint128_t;
  using SignedWide = __int128_t;
  Wide bits_ = 0;
};

}  // namespace pentad
