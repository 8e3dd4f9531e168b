#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numeric>

#include "checks/spec.hpp"

namespace parlabs {
namespace {

using ::testing::HasSubstr;

std::string objection(const std::vector<double>& got) {
  try {
    expect_near("y", got, {{1, 1e-12}, {2, 1e-12}, {3, 1e-12}, {4, 1e-12}});
  } catch (const Wrong& wrong) {
    return wrong.message;
  }
  return "";
}

TEST(Expect, NamesTheFirstWrongIndexAndThePattern) {
  const auto unset = output<double>().as<double>();
  EXPECT_EQ(objection({1, 2, 3, 4}), "");
  EXPECT_THAT(
      objection({1, 2, unset, unset}),
      HasSubstr(
          "element 2 of y is unset, expected 3\nThe last 2 of the 4 elements were never written."));
  EXPECT_THAT(objection({0, 2, 3, 4}), HasSubstr("The first 1 of the 4 elements is wrong."));
  EXPECT_THAT(objection({1, 0, 0, 4}), HasSubstr("from 1 to 2"));
  EXPECT_THAT(objection({1, 2, 3}), HasSubstr("y has 3 elements, expected 4"));
  EXPECT_THAT(objection({1, 2, std::nan(""), 4}), HasSubstr("element 2 of y is nan"));
}

RC_GTEST_PROP(Expect, EveryOrderOfAdditionsPassesAndALostTermDoesNot, (std::uint64_t seed)) {
  Random random(seed);
  const int n = random.integer(1, 2000);
  const std::vector<double> x = random.reals(n, -1, 1);
  const std::vector<double> y = random.reals(n, -1, 1);
  const Near expected = sum_of_products(x.data(), y.data(), n);
  std::vector<double> partial(random.integer(1, 64));
  for (int i = 0; i < n; ++i) partial[random.integer(0, partial.size() - 1)] += x[i] * y[i];
  const double sum = std::accumulate(partial.begin(), partial.end(), 0.0);
  expect_near("the sum", sum, expected);
  RC_ASSERT_THROWS_AS(expect_near("the sum", sum - x.back() * y.back(), expected), Wrong);
}

RC_GTEST_PROP(Distribute, TheFirstBlocksTakeTheRemainder, ()) {
  const int n = *rc::gen::inRange(0, 200);
  const int p = *rc::gen::inRange(1, 20);
  const std::vector<double> whole = Random(1).reals(3 * n, 0, 1);
  std::vector<double> rejoined;
  int worker = 0;
  for (const std::vector<double>& block : distribute(whole, n, p)) {
    RC_ASSERT(std::ssize(block) == 3 * (n / p + (worker++ < n % p ? 1 : 0)));
    rejoined.insert(rejoined.end(), block.begin(), block.end());
  }
  RC_ASSERT(rejoined == whole);
}

RC_GTEST_PROP(Random, RepeatsAndStaysInRange, (std::uint64_t seed, int one, int other)) {
  const auto [low, high] = std::minmax(one, other);
  const std::vector<int> values = Random(seed).integers(20, low, high);
  RC_ASSERT(values == Random(seed).integers(20, low, high));
  for (const int value : values) RC_ASSERT(low <= value && value <= high);
}

}  // namespace
}  // namespace parlabs
