#include "pentad/core/launch.hpp"

#include <gtest/gtest.h>

#include "pentad/core/scalar.hpp"

namespace pentad {
namespace {

#ifdef __CUDACC__
#define LAUNCH_TEST(name) TEST(GpuLaunch, name)
#else
#define LAUNCH_TEST(name) TEST(CpuLaunch, name)
#endif

struct Larger {
  template <class R> PENTAD_INLINE R operator()(const R& a, const R& b) const {
    return a < b ? b : a;
  }
};

bool is_absent() { return this_device == Device::gpu && gpu::count() == 0; }

std::int64_t sum_of_indices(std::int64_t count) {
  const Buffer<std::int64_t> buffer(this_device, count);
  std::int64_t* const values = buffer.data();
  for_each(count, PENTAD_LAMBDA(std::int64_t i) { values[i] += i + 1; });
  return reduce(count, std::int64_t(0), PENTAD_LAMBDA(std::int64_t i) { return values[i]; }, Plus());
}

/// The worst relative error of the quick roots and quotients, over eleven decades.
template <class T> double worst_error() {
  const auto error = PENTAD_LAMBDA(std::int64_t i) {
    const T x = T(1e-7 * std::pow(1.0005, double(i)));
    const double exact = x;
    return max(max(abs(sqrt(x) / std::sqrt(exact) - 1), abs(divide(T(3), x) * exact / 3 - 1)),
               abs(inverse_cbrt(x) * std::cbrt(exact) - 1));
  };
  return reduce(50000, 0., error, Larger());
}

LAUNCH_TEST(VisitsEveryIndexOnce) {
  if (is_absent()) GTEST_SKIP() << "no GPU: " << gpu::why_absent();
  for (const std::int64_t count : {0, 1, 33, 1025, 300007})
    EXPECT_EQ(sum_of_indices(count), count * (count + 1) / 2);
}

LAUNCH_TEST(QuickFunctionsAreRightToRounding) {
  if (is_absent()) GTEST_SKIP() << "no GPU: " << gpu::why_absent();
  EXPECT_LT(worst_error<float>(), 1e-6);
  EXPECT_LT(worst_error<double>(), 2e-15);
}

}  // namespace
}  // namespace pentad
