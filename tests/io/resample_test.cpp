#include "pentad/io/raster.hpp"
#include "support/flood.hpp"

namespace pentad {
namespace {

using test::Field;

const flood::Grid source_grid{12, 9, 2, 100, 50};

Axis x_axis(const flood::Grid& grid) { return {grid.nx, grid.x(0), grid.dx}; }
Axis y_axis(const flood::Grid& grid) { return {grid.ny, grid.y(0), grid.dx}; }

Field resampled(const test::Formula& formula, const flood::Grid& grid, bool extend = true) {
  const Raster raster{x_axis(source_grid), y_axis(source_grid), "", "",
                      test::sampled(source_grid, formula)};
  Field values(grid.cells().size());
  resample(raster, x_axis(grid), y_axis(grid), extend)(grid.cells(), values);
  return values;
}

double rough(double x, double y) { return std::sin(x * y); }

TEST(Resample, CopiesExactlyOntoItsOwnGrid) {
  flood::Grid nudged = source_grid;
  nudged.x0 += 1e-9;
  EXPECT_EQ(resampled(rough, nudged), test::values_of(source_grid, rough));
}

TEST(Resample, IsBilinearInsideAndRepeatsTheEdge) {
  const auto bilinear = [](double x, double y) { return 3 + x - 2 * y + 0.1 * x * y; };
  const flood::Grid fine{50, 40, 0.7, 95, 45};
  const auto clamped = [&](double x, double y) {
    return bilinear(std::clamp(x, 101., 123.), std::clamp(y, 51., 67.));
  };
  EXPECT_LT(test::largest_gap(resampled(bilinear, fine), test::values_of(fine, clamped)), 1e-11);
  EXPECT_TRUE(std::isnan(resampled(bilinear, fine, false)[0]));
}

TEST(Resample, KeepsTheMeanOnACoarserGrid) {
  for (const flood::Grid& coarse : {flood::Grid{4, 3, 6, 100, 50}, flood::Grid{8, 6, 3, 100, 50}}) {
    EXPECT_NEAR(test::mean(resampled(rough, coarse)),
                test::mean(test::values_of(source_grid, rough)), 1e-15);
  }
}

TEST(Resample, LeavesMissingValuesOutOfAMean) {
  const Field values =
      resampled([](double x, double) { return x < 110 ? std::nan("") : 7; }, {4, 1, 6, 100, 50});
  EXPECT_TRUE(std::isnan(values[1]));
  EXPECT_DOUBLE_EQ(
      resampled([](double x, double) { return x < 108 ? std::nan("") : 7; }, {4, 1, 6, 100, 50})[1],
      7);
}

}  // namespace
}  // namespace pentad
