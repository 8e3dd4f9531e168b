// However a loop is dealt out, its threads together run each of its iterations once.
#include "ompclock/gomp/loop.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <vector>

namespace parlabs::gomp {
namespace {

void append_values(std::vector<long>& values, long start, long end, long step) {
  for (long value = start; step > 0 ? value < end : value > end; value += step) {
    values.push_back(value);
  }
}

TEST(Loop, StaticSharesCoverItOnce) {
  EXPECT_TRUE(rc::check([] {
    const long start = *rc::gen::inRange(-200, 200);
    const long end = *rc::gen::inRange(-200, 200);
    const long step = *rc::gen::element(-7, -2, -1, 1, 3, 50);
    const int size = *rc::gen::inRange(0, 9);
    const int threads = *rc::gen::inRange(1, 12);
    const Loop loop(start, end, step);

    std::vector<long> dealt;
    for (int thread = 0; thread < threads; ++thread) {
      for (Unsigned taken = 0;; ++taken) {
        const Chunk chunk = loop.values(static_share(loop.count(), size, thread, threads, taken));
        if (chunk.empty()) break;
        append_values(dealt, chunk.first, chunk.last, step);
      }
    }
    std::vector<long> expected;
    append_values(expected, start, end, step);
    RC_ASSERT(std::ranges::is_permutation(dealt, expected));
  }));
}

TEST(Loop, CountsUnsignedLoopsNearTheTopOfTheirRange) {
  EXPECT_EQ(Loop(true, -10ULL, -1ULL, 4).count(), 3);
  EXPECT_EQ(Loop(false, -1ULL, -10ULL, -4ULL).count(), 3);
  EXPECT_EQ(Loop(true, -1ULL, 5, 1).count(), 0);
}

}  // namespace
}  // namespace parlabs::gomp
