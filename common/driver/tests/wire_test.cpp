#include "driver/wire.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace parlabs {
namespace {

std::string encoded(const std::vector<Value>& values) {
  std::string bytes;
  wire::Writer(bytes).put_values(values);
  return bytes;
}

RC_GTEST_PROP(Wire, ValuesComeBackAsTheyWent,
              (int scalar, const std::vector<long>& array, const std::string& words)) {
  const std::string bytes = encoded({scalar, array, words});
  wire::Reader reader(bytes);
  const std::vector<Value> values = reader.get_values();
  RC_ASSERT(reader.done());
  RC_ASSERT(values.at(0).as<int>() == scalar);
  RC_ASSERT(values.at(1).as<std::vector<long>>() == array);
  RC_ASSERT(values.at(2).as<std::string>() == words);
}

RC_GTEST_PROP(Wire, EveryTruncationIsNoticed, (const std::vector<int>& array)) {
  const std::string bytes = encoded({array, 1.5});
  const std::string cut = bytes.substr(0, *rc::gen::inRange<std::size_t>(0, bytes.size()));
  RC_ASSERT_THROWS_AS(wire::Reader(cut).get_values(), wire::Malformed);
}

TEST(Value, RefusesAnotherType) {
  EXPECT_THROW(Value(1).as<double>(), std::logic_error);
  EXPECT_THROW(Value(std::vector<int>{1, 2}).as<int>(), std::logic_error);
  EXPECT_THROW(Value(std::vector<int>{1, 2}).as<std::vector<double>>(), std::logic_error);
}

TEST(Value, TheGapsInAStructCarryNothing) {
  struct Gapped {
    char letter;
    double number;
  };
  std::vector<Gapped> array = output<Gapped>(2).as<std::vector<Gapped>>();
  EXPECT_TRUE(is_poison(array[1]));
  array[1].letter = 'a';
  const std::string expected = std::string("a") + std::string(7, '\0');
  EXPECT_EQ(Value(array[1]).bytes.substr(0, 8), expected);
  EXPECT_EQ(Value(array).bytes.substr(sizeof(Gapped), 8), expected);
}

TEST(Value, OutputsStartAsNaN) {
  EXPECT_TRUE(std::isnan(output<float>().as<float>()));
  EXPECT_TRUE(std::isnan(output<double>(3).as<std::vector<double>>().at(2)));
  EXPECT_TRUE(is_poison(output<int>(2).as<std::vector<int>>().at(1)));
  EXPECT_FALSE(is_poison(std::nan("")));
}

}  // namespace
}  // namespace parlabs
