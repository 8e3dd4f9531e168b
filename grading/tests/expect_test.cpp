#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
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
  EXPECT_THAT(objection({0, 2, 3, 4}), HasSubstr("The first of the 4 elements is wrong."));
  EXPECT_THAT(objection({1, 0, 0, 4}), HasSubstr("from 1 to 2"));
  EXPECT_THAT(objection({1, 2, 3}), HasSubstr("y has 3 elements, expected 4"));
  EXPECT_THAT(objection({1, 2, std::nan(""), 4}), HasSubstr("element 2 of y is nan"));
}

// Of a matrix of ones, drawn with . for a right element, x for a wrong one and ? for an unset one.
std::string objection_to(const std::vector<std::string>& picture) {
  std::vector<float> got;
  for (const std::string& row : picture) {
    for (const char cell : row) {
      got.push_back(cell == '?' ? output<float>().as<float>() : cell == 'x' ? 2.5F : 1);
    }
  }
  try {
    expect_equal("c", got, std::vector<float>(got.size(), 1), picture[0].size());
  } catch (const Wrong& wrong) {
    return wrong.message;
  }
  return "";
}

TEST(Expect, NamesTheRowTheColumnAndTheShapeInAMatrix) {
  EXPECT_EQ(objection_to({""}), "");
  EXPECT_EQ(objection_to({"...", "..."}), "");
  EXPECT_EQ(objection_to({"x"}), "row 0, column 0 of c is 2.5, expected 1");
  EXPECT_EQ(objection_to({"....", "....", "????"}),
            "row 2, column 0 of c is unset, expected 1\n"
            "The last of the 3 rows was never written.\n"
            "Unset: nothing was stored there, or else a value that came from unwritten memory.");
  EXPECT_THAT(objection_to({"..??", "..??", "????"}),
              HasSubstr("\nThe last of the 3 rows was never written. The last 2 of the 4 columns "
                        "were never written."));
  EXPECT_THAT(objection_to({"x...", "?...", "x..."}),
              HasSubstr("\nThe first of the 4 columns is wrong."));
  EXPECT_THAT(
      objection_to({"....", ".x.x", "..x."}),
      HasSubstr("\n3 of the 12 elements are wrong, within rows 1 to 2 and columns 1 to 3."));
  EXPECT_THAT(objection_to({"xx", "xx"}), HasSubstr("\nAll 4 elements are wrong.\n"
                                                    "got      {2.5, 2.5} {2.5, 2.5}\n"
                                                    "expected {1, 1} {1, 1}"));
}

RC_GTEST_PROP(Random, ProductsOfHalvesAddUpExactlyInAFloat, (std::uint64_t seed)) {
  Random random(seed);
  const std::vector<float> x = random.halves(1 << 12, 32);
  const std::vector<float> y = random.halves(1 << 12, 32);
  RC_ASSERT(std::inner_product(x.begin(), x.end(), y.begin(), 0.0F) ==
            std::inner_product(x.rbegin(), x.rend(), y.rbegin(), 0.0));
}

RC_GTEST_PROP(Random, DifferentIntegersTakeEachValueOnce, (std::uint64_t seed)) {
  std::vector<int> values = Random(seed).different_integers(4, 3, 6);
  std::ranges::sort(values);
  RC_ASSERT(values == std::vector({3, 4, 5, 6}));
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
