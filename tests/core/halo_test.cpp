// These also run under mpirun, on 2, 3 and 4 ranks.
#include "pentad/core/halo.hpp"

#include "support/targets.hpp"

namespace pentad {
namespace {

using HaloOnRanks = test::OnEveryTarget;
PENTAD_ON_EVERY_TARGET(HaloOnRanks);

void for_each_site(const Box& box, const std::function<void(const Index&)>& visit) {
  box.for_each_row([&](Index at) {
    for (; at[0] < box.end[0]; ++at[0]) visit(at);
  });
}

/// Sites hold two components: their number in the whole box, and its negative.
template <class T>
void check_exchange(const Box& whole, const Decomposition::Rules& rules, Device device) {
  constexpr int width = 2;
  const Decomposition decomposition(whole, rules, Ranks::world());
  Box padded = decomposition.local();
  for (int axis = 0; axis < max_axes; ++axis) {
    padded.begin[axis] -= decomposition.is_split(axis) ? width : 0;
    padded.end[axis] += decomposition.is_split(axis) ? width : 0;
  }
  const auto label = [&](Index at) {
    for (int axis = 0; axis < max_axes; ++axis) {
      if (!rules.periodic[axis] && (at[axis] < 0 || at[axis] >= whole.end[axis])) return T(0);
      at[axis] = (at[axis] + whole.end[axis]) % whole.end[axis];
    }
    return T(1 + whole.offset(at));
  };
  const auto labelled = [&](const Box& part) {
    std::vector<T> values(2 * padded.size());
    for_each_site(part, [&](const Index& at) {
      values[padded.offset(at)] = label(at);
      values[padded.offset(at) + padded.size()] = -label(at);
    });
    return values;
  };
  const Buffer<T> field(device, labelled(decomposition.local()));
  HaloExchange halo(
      decomposition,
      {width, 2, sizeof(T), padded.size(), [&](const Index& at) { return padded.offset(at); }},
      device);
  halo.exchange(field.data());
  EXPECT_EQ(field.to_host(), labelled(padded));
}

TEST_P(HaloOnRanks, FillsFacesEdgesAndCorners) {
  const auto check =
      precision() == Precision::float32 ? check_exchange<float> : check_exchange<double>;
  check({{}, {13, 11, 1, 1}}, {{true, true}, {true, true}}, device());
  check({{}, {13, 11, 1, 1}}, {{true, true}, {false, true}}, device());
  check({{}, {5, 9, 11, 1}}, {{false, true, true}, {true, false, false}}, device());
  check({{}, {4, 6, 10, 12}}, {{true, true, true, true}, {true, true, true, true}, 2}, device());
}

TEST(DecompositionOnRanks, GathersEverySiteOnceInPieces) {
  const Box whole{{}, {131, 127, 150, 1}};
  const Decomposition decomposition(whole, {{true, true, true}}, Ranks::world());
  std::vector<double> gathered(whole.size());
  decomposition.gather(
      [&](const Box& box, std::span<double> values) {
        for_each_site(
            box, [&](const Index& at) { values[box.offset(at)] = double(1 + whole.offset(at)); });
      },
      [&](const Box& box, std::span<const double> values) {
        EXPECT_LE(box.size(), 1 << 20);
        for_each_site(
            box, [&](const Index& at) { gathered[whole.offset(at)] += values[box.offset(at)]; });
      });
  for (std::size_t i = 0; i < gathered.size() && Ranks::world().is_root(); ++i)
    ASSERT_EQ(gathered[i], double(1 + i));
}

TEST(DecompositionOnRanks, RefusesMoreRanksThanItCanUse) {
  if (Ranks::world().size() == 1) GTEST_SKIP() << "needs several ranks";
  EXPECT_THROW(Decomposition(Box::plane(0, 99, 0, 16), {{false, true}, {}, 16}, Ranks::world()),
               InputError);
}

}  // namespace
}  // namespace pentad
