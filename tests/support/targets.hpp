// Runs a test on every device and in both precisions.
#pragma once

#include <gtest/gtest.h>

#include "pentad/core/device.hpp"
#include "pentad/core/gpu.hpp"

namespace pentad::test {

struct Target {
  Device device;
  Precision precision;

  friend void PrintTo(const Target& target, std::ostream* out) {
    *out << name_of(target.device) << '_' << name_of(target.precision);
  }
};

class OnEveryTarget : public testing::TestWithParam<Target> {
protected:
  void SetUp() override {
    if (device() == Device::gpu && gpu::count() == 0)
      GTEST_SKIP() << "no GPU: " << gpu::why_absent();
  }
  static Device device() { return GetParam().device; }
  static Precision precision() { return GetParam().precision; }
  static double by_precision(double single, double twice) {
    return precision() == Precision::float32 ? single : twice;
  }
};

}  // namespace pentad::test

#define PENTAD_ON_EVERY_TARGET(suite)                                                      \
  INSTANTIATE_TEST_SUITE_P(, suite,                                                        \
                           testing::Values(test::Target{Device::cpu, Precision::float32},  \
                                           test::Target{Device::cpu, Precision::float64},  \
                                           test::Target{Device::gpu, Precision::float32},  \
                                           test::Target{Device::gpu, Precision::float64}), \
                           testing::PrintToStringParamName())
