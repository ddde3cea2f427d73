// One CPU vector of float, double or 32-bit words, with the vocabulary of scalar.hpp.
#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <cstdint>
#include <type_traits>

#include "pentad/core/scalar.hpp"

namespace pentad {

namespace hn = hwy::HWY_NAMESPACE;

template <class T> struct LaneMask {
  hn::Mask<hn::ScalableTag<T>> raw;

  PENTAD_INLINE friend LaneMask operator&&(LaneMask a, LaneMask b) {
    return {hn::And(a.raw, b.raw)};
  }
  PENTAD_INLINE friend LaneMask operator||(LaneMask a, LaneMask b) {
    return {hn::Or(a.raw, b.raw)};
  }
  PENTAD_INLINE friend LaneMask operator!(LaneMask a) { return {hn::Not(a.raw)}; }
  PENTAD_INLINE friend bool any(LaneMask a) { return !hn::AllFalse(hn::ScalableTag<T>(), a.raw); }
};

template <class T> struct Lanes {
  using Tag = hn::ScalableTag<T>;
  using Mask = LaneMask<T>;
  static constexpr int size = hn::MaxLanes(Tag());

  hn::Vec<Tag> raw;

  Lanes() = default;
  PENTAD_INLINE Lanes(hn::Vec<Tag> vector) : raw(vector) {}
  PENTAD_INLINE Lanes(T value) : raw(hn::Set(Tag(), value)) {}
  PENTAD_INLINE static Lanes load(const T* from) { return hn::LoadU(Tag(), from); }

  PENTAD_INLINE friend Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes operator^(Lanes a, Lanes b) { return hn::Xor(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes operator-(Lanes a) {
#if HWY_ARCH_X86 && HWY_TARGET < HWY_EMU128
    return hn::Vec<Tag>{-a.raw.raw};  // unlike Neg, this folds into a neighbouring fma
#else
    return hn::Neg(a.raw);
#endif
  }
  PENTAD_INLINE friend Mask operator<(Lanes a, Lanes b) { return {hn::Lt(a.raw, b.raw)}; }
  PENTAD_INLINE friend Mask operator>(Lanes a, Lanes b) { return {hn::Gt(a.raw, b.raw)}; }
  PENTAD_INLINE friend Mask operator==(Lanes a, Lanes b) { return {hn::Eq(a.raw, b.raw)}; }

  PENTAD_INLINE friend Lanes select(Mask condition, Lanes yes, Lanes no) {
    return hn::IfThenElse(condition.raw, yes.raw, no.raw);
  }
  PENTAD_INLINE friend Lanes min(Lanes a, Lanes b) { return hn::Min(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes max(Lanes a, Lanes b) { return hn::Max(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes abs(Lanes a) { return hn::Abs(a.raw); }
  PENTAD_INLINE friend Lanes fma(Lanes a, Lanes b, Lanes c) {
    return hn::MulAdd(a.raw, b.raw, c.raw);
  }
  PENTAD_INLINE friend Lanes flip_sign(Lanes value, Lanes by) {
    return hn::Xor(value.raw, hn::And(by.raw, hn::SignBit(Tag())));
  }
  PENTAD_INLINE friend Lanes divide(Lanes a, Lanes b) { return hn::Div(a.raw, b.raw); }
  PENTAD_INLINE friend Lanes sqrt(Lanes a) { return hn::Sqrt(a.raw); }
  PENTAD_INLINE friend Lanes log(Lanes a) { return hn::Log(Tag(), a.raw); }

  PENTAD_INLINE friend Lanes inverse_cbrt(Lanes a) {
    // A float's bits are nearly its logarithm, so a third of them gives a guess within 4%.
    const hn::RebindToUnsigned<Tag> words;
    auto third = hn::ShiftRight<2>(hn::BitCast(words, a.raw));
    third = hn::Add(third, hn::ShiftRight<2>(third));
    third = hn::Add(third, hn::ShiftRight<4>(third));
    third = hn::Add(third, hn::ShiftRight<8>(third));
    using Word = hn::TFromD<decltype(words)>;
    constexpr auto offset = Word(sizeof(T) == 4 ? 0x54a21d2aU : 0x553edaa000000000U);
    const Lanes guess = hn::BitCast(Tag(), hn::Sub(hn::Set(words, offset), third));
    // The binomial series of (1 - e)^(-1/3).
    const Lanes e = fma(-(a * guess), guess * guess, Lanes(1));
    const Lanes tail = fma(fma(e, Lanes(91. / 729), Lanes(35. / 243)), e, Lanes(14. / 81));
    const Lanes near =
        fma(guess * e, fma(tail, e * e, fma(e, Lanes(2. / 9), Lanes(1. / 3))), guess);
    return sizeof(T) == 4 ? near : polish_inverse_cbrt(a, near);
  }

  PENTAD_INLINE friend void store(T* to, Lanes value) { hn::StoreU(value.raw, Tag(), to); }
  PENTAD_INLINE friend void keep_max(T* peak, Lanes value) { store(peak, max(load(peak), value)); }
  PENTAD_INLINE friend void add_to(double* sum, Lanes value) {
    const hn::ScalableTag<double> wide;
    const auto add = [&](double* to, auto part) {
      hn::StoreU(hn::Add(hn::LoadU(wide, to), part), wide, to);
    };
    if constexpr (std::is_same_v<T, double>) {
      add(sum, value.raw);
    } else {
      const hn::Half<Tag> half;
      add(sum, hn::PromoteTo(wide, hn::LowerHalf(half, value.raw)));
      add(sum + size / 2, hn::PromoteTo(wide, hn::UpperHalf(half, value.raw)));
    }
  }
  PENTAD_INLINE friend T largest(Lanes a) { return hn::GetLane(hn::MaxOfLanes(Tag(), a.raw)); }
};

template <class T> struct ScalarOf<Lanes<T>> {
  using type = T;
};

/// The upper halves of the 64-bit products.
PENTAD_INLINE Lanes<std::uint32_t> multiply_high(Lanes<std::uint32_t> a, std::uint32_t b) {
  const hn::ScalableTag<std::uint32_t> words;
  const hn::ScalableTag<std::uint64_t> pairs;
  const auto factor = hn::Set(words, b);
  const auto odd_lanes = hn::BitCast(words, hn::ShiftRight<32>(hn::BitCast(pairs, a.raw)));
  const auto even = hn::ShiftRight<32>(hn::MulEven(a.raw, factor));
  return hn::OddEven(hn::BitCast(words, hn::MulEven(odd_lanes, factor)), hn::BitCast(words, even));
}

/// While alive, this thread treats subnormal numbers as zero. Decaying fields are full of them,
/// and x86 handles them in microcode.
class FlushSubnormals {
public:
#if HWY_ARCH_X86
  FlushSubnormals() { __builtin_ia32_ldmxcsr(saved_ | 0x8040U); }
  ~FlushSubnormals() { __builtin_ia32_ldmxcsr(saved_); }
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;

private:
  unsigned saved_ = __builtin_ia32_stmxcsr();
#endif
};

}  // namespace pentad
