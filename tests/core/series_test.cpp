#include "pentad/core/series.hpp"

#include "support/properties.hpp"

namespace pentad {
namespace {

const Series hydrograph{{0, 0}, {200, 60}, {500, 0}, {600, 0}, {600, 10}, {700, 10}};

TEST(Series, IsLinearBetweenKnotsAndConstantBeyond) {
  const SeriesView series = view_of(hydrograph);
  EXPECT_EQ(series.at(50), 15);
  EXPECT_EQ(series.at(-5), 0);
  EXPECT_EQ(series.at(600), 10);
  EXPECT_EQ(series.at(900), 10);
  EXPECT_EQ(series.integral(0, 600), 15000);
  EXPECT_EQ(series.integral(550, 800), 2000);
  EXPECT_EQ(series.peak(100, 300), 60);
  EXPECT_EQ(series.peak(350, 450), 30);
}

TEST(Series, IntegralsOfAdjoiningStretchesAdd) {
  EXPECT_TRUE(rc::check([] {
    const double a = test::draw_real(-100, 800);
    const double b = a + test::draw_real(0, 400);
    const double c = b + test::draw_real(0, 400);
    const SeriesView series = view_of(hydrograph);
    RC_ASSERT(std::abs(series.integral(a, b) + series.integral(b, c) - series.integral(a, c)) <
              1e-10);
  }));
}

}  // namespace
}  // namespace pentad
