// Philox4x32-10 (Salmon et al. 2011): random words as a pure function of a key and a counter.
#pragma once

#include <cstdint>

#include "pentad/core/portable.hpp"

namespace pentad {

/// W is std::uint32_t, or Lanes of it.
template <class W> struct Words {
  W a, b, c, d;
};

PENTAD_INLINE std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
  return std::uint32_t((std::uint64_t(a) * b) >> 32);
}

template <class W> PENTAD_INLINE Words<W> philox(Words<W> counter, std::uint64_t key) {
  constexpr std::uint32_t first_factor = 0xD2511F53;
  constexpr std::uint32_t second_factor = 0xCD9E8D57;
  auto low = std::uint32_t(key);
  auto high = std::uint32_t(key >> 32);
  for (int round = 0; round < 10; ++round) {
    counter = {
        multiply_high(counter.c, second_factor) ^ counter.b ^ W(low), counter.c * W(second_factor),
        multiply_high(counter.a, first_factor) ^ counter.d ^ W(high), counter.a * W(first_factor)};
    low += 0x9E3779B9;
    high += 0xBB67AE85;
  }
  return counter;
}

}  // namespace pentad
