// The vocabulary of physics headers, for one float or double. lanes.hpp gives the same for vectors.
// Contraction is off in every build, so a formula has the same bits wherever it is inlined.
#pragma once

#include <cmath>
#include <concepts>

#include "pentad/core/portable.hpp"

namespace pentad {

template <class V> struct ScalarOf {
  using type = V;
};
/// The type of one lane of V.
template <class V> using Scalar = typename ScalarOf<V>::type;

template <class T> PENTAD_INLINE T select(bool condition, T yes, T no) {
  return condition ? yes : no;
}
PENTAD_INLINE bool any(bool condition) { return condition; }

// Which operand a NaN yields differs between devices: never rely on min or max to carry one.
template <std::floating_point T> PENTAD_INLINE T min(T a, T b) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) == 4) return fminf(a, b);
#endif
  return a < b ? a : b;
}
template <std::floating_point T> PENTAD_INLINE T max(T a, T b) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) == 4) return fmaxf(a, b);
#endif
  return a > b ? a : b;
}
template <std::floating_point T> PENTAD_INLINE T abs(T a) { return std::fabs(a); }
template <std::floating_point T> PENTAD_INLINE T fma(T a, T b, T c) { return std::fma(a, b, c); }

/// `value`, negated where the sign bit of `by` is set.
template <std::floating_point T> PENTAD_INLINE T flip_sign(T value, T by) {
#ifdef __CUDA_ARCH__
  constexpr int sign = -0x7fffffff - 1;
  if constexpr (sizeof(T) == 4) {
    return __int_as_float(__float_as_int(value) ^ (__float_as_int(by) & sign));
  } else {
    return __hiloint2double(__double2hiint(value) ^ (__double2hiint(by) & sign),
                            __double2loint(value));
  }
#else
  return std::signbit(by) ? -value : value;
#endif
}

// On the GPU the next four are within a few ulp for normal arguments. The correctly rounded ones
// branch for special cases and cost several times more.

/// a / b for a normal b.
template <std::floating_point T> PENTAD_INLINE T divide(T a, T b) {
#ifdef __CUDA_ARCH__
  T guess;
  if constexpr (sizeof(T) == 4) {
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(b));
    return a * guess;
  } else {
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(b));
    const T error = fma(-b, guess, T(1));
    return a * fma(guess, fma(error, error, error), guess);
  }
#else
  return a / b;
#endif
}

template <std::floating_point T> PENTAD_INLINE T sqrt(T a) {
#ifdef __CUDA_ARCH__
  T guess;
  if constexpr (sizeof(T) == 4) {
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(a));
    return guess;
  } else {
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(a + 1e-300));  // finite at zero
    const T root = a * guess;
    const T error = fma(-root, guess, T(1));
    return fma(root * error, fma(error, T(0.375), T(0.5)), root);
  }
#else
  return std::sqrt(a);
#endif
}

template <std::floating_point T> PENTAD_INLINE T log(T a) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) == 4) return __logf(a);
#endif
  return std::log(a);
}

/// Takes a guess at a^(-1/3) from a relative error of 1e-6 to rounding.
template <class V> PENTAD_INLINE V polish_inverse_cbrt(V a, V guess) {
  const V error = fma(-(a * guess), guess * guess, V(1));
  return fma(guess * error, fma(error, V(2. / 9), V(1. / 3)), guess);
}

/// a^(-1/3) for a positive a within the range of float.
template <std::floating_point T> PENTAD_INLINE T inverse_cbrt(T a) {
#ifdef __CUDA_ARCH__
  const T guess = exp2f(__log2f(float(a)) * (-1.F / 3));
  if constexpr (sizeof(T) == 4) {
    return guess;
  } else {
    return polish_inverse_cbrt(a, guess);
  }
#else
  return 1 / std::cbrt(a);
#endif
}

template <class V> PENTAD_INLINE V load(const Scalar<V>* from) {
  if constexpr (std::floating_point<V>) {
    return *from;
  } else {
    return V::load(from);
  }
}
template <std::floating_point T> PENTAD_INLINE void store(T* to, T value) { *to = value; }

// The next two are for memory that only this thread touches. The GPU uses atomics all the same,
// because they do not wait for the old value.

template <std::floating_point T> PENTAD_INLINE void add_to(double* sum, T value) {
#ifdef __CUDA_ARCH__
  atomicAdd(sum, double(value));
#else
  *sum += value;
#endif
}

template <std::floating_point T> PENTAD_INLINE void keep_max(T* peak, T value) {
#ifdef __CUDA_ARCH__
  // Positive floats order as signed integers, negative ones as unsigned integers reversed.
  if constexpr (sizeof(T) == 4) {
    const int bits = __float_as_int(value);
    if (bits >= 0) atomicMax(reinterpret_cast<int*>(peak), bits);
    if (bits < 0) atomicMin(reinterpret_cast<unsigned*>(peak), bits);
  } else {
    const long long bits = __double_as_longlong(value);
    if (bits >= 0) atomicMax(reinterpret_cast<long long*>(peak), bits);
    if (bits < 0) atomicMin(reinterpret_cast<unsigned long long*>(peak), bits);
  }
#else
  *peak = max(*peak, value);
#endif
}

/// keep_max for a value that many threads raise at once.
PENTAD_INLINE void keep_max_shared(double* peak, double value) {
#ifdef __CUDA_ARCH__
  keep_max(peak, value);
#else
  double seen = 0;
  __atomic_load(peak, &seen, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange(peak, &seen, &value, true, __ATOMIC_RELAXED,
                                                    __ATOMIC_RELAXED)) {
  }
#endif
}

}  // namespace pentad
