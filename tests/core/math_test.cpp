#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

#include <algorithm>
#include <random>

#include "pentad/core/exact_sum.hpp"
#include "pentad/core/lanes.hpp"
#include "pentad/core/random.hpp"
#include "support/properties.hpp"

namespace pentad {
namespace {

template <class T> T first_lane(Lanes<T> lanes) { return hn::GetLane(lanes.raw); }

TEST(Lanes, InverseCubeRootIsRightToRounding) {
  for (int i = 0; i < 4000; ++i) {
    const double x = 1e-10 * std::pow(1.01, i);
    EXPECT_NEAR(first_lane(inverse_cbrt(Lanes<double>(x))) * std::cbrt(x), 1, 1e-15) << x;
    EXPECT_NEAR(first_lane(inverse_cbrt(Lanes<float>(float(x)))) * std::cbrt(double(float(x))), 1,
                4e-7)
        << x;
  }
}

TEST(Lanes, AddsFloatsIntoDoublesLaneByLane) {
  std::array<float, Lanes<float>::size> values{};
  std::iota(values.begin(), values.end(), 1.F);
  std::vector<double> sums(values.size(), 1e9);
  add_to(sums.data(), load<Lanes<float>>(values.data()));
  for (std::size_t i = 0; i < sums.size(); ++i) EXPECT_EQ(sums[i], 1e9 + values[i]);
}

TEST(Philox, MatchesRandom123InScalarsAndInEveryLane) {
#if !__has_include(<Random123/philox.h>)
  GTEST_SKIP() << "Random123 is not installed";
#else
  using Word = std::uint32_t;
  using Vector = Lanes<Word>;
  EXPECT_TRUE(rc::check([](Word a, Word b, Word c, Word d, std::uint64_t key) {
    std::array<Word, Vector::size> counters{};
    std::iota(counters.begin(), counters.end(), a);
    const Words<Vector> wide = philox<Vector>({load<Vector>(counters.data()), b, c, d}, key);
    std::array<std::array<Word, Vector::size>, 4> lanes{};
    for (int i = 0; const Vector& words : {wide.a, wide.b, wide.c, wide.d})
      store(lanes[i++].data(), words);
    for (int lane = 0; lane < Vector::size; ++lane) {
      const auto expected =
          r123::Philox4x32()({{counters[lane], b, c, d}}, {{Word(key), Word(key >> 32)}});
      const Words<Word> one = philox<Word>({counters[lane], b, c, d}, key);
      for (int i = 0; const Word word : {one.a, one.b, one.c, one.d}) {
        RC_ASSERT(word == expected[i]);
        RC_ASSERT(lanes[i][lane] == word);
        ++i;
      }
    }
  }));
#endif
}

TEST(ExactSum, DoesNotDependOnOrderAndSurvivesItsDigits) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    std::mt19937 random(seed);
    std::vector<double> terms(200);
    for (double& term : terms)
      term = std::ldexp(int(random() % 2001) - 1000, int(random() % 40) - 20);
    const auto total = [&] {
      ExactSum sum;
      for (const double term : terms) sum = sum + ExactSum(term);
      return ExactSum::from_digits(sum.digits()).value();
    };
    const double before = total();
    std::ranges::shuffle(terms, random);
    RC_ASSERT(total() == before);
    RC_ASSERT(before == double(std::accumulate(terms.begin(), terms.end(), 0.L)));
  }));
}

}  // namespace
}  // namespace pentad
