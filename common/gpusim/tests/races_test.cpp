// The race checker: against vector clocks on random programs, and the memory that it takes.
#include <gmock/gmock.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <random>

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

using ::testing::HasSubstr;

constexpr int blocks = 5;
constexpr int threads = 64;
constexpr int steps = 8;

struct Action {
  enum Kind : int { none, barrier, sync_warp, read_byte, read_word, write_byte, write_word };

  Kind kind = none;
  std::uint32_t operand = 0;  // an offset, or a mask

  bool writes() const { return kind >= write_byte; }
  std::uint32_t size() const { return kind == read_word || kind == write_word ? 4 : 1; }
};

using Actions = std::array<Action, threads>;
using Script = std::array<std::array<Actions, steps>, blocks>;

Actions random_step(std::mt19937& random, bool with_bytes) {
  const auto below = [&random](std::uint32_t end) -> std::uint32_t { return random() % end; };
  const std::uint32_t choice = below(10);
  const Mask lanes = std::array<Mask, 6>{~0U,    ~0U,        ~lane_bit(below(32)),
                                         0xFFFF, 0x55555555, lane_bit(below(32))}[below(6)];
  const std::uint32_t warps = 1 + below(3);
  const bool writes = below(3) == 0;
  const bool is_byte = with_bytes && below(2) == 0;
  Action access{static_cast<Action::Kind>(Action::read_word + 2 * int{writes} - int{is_byte})};
  const std::uint32_t first = std::array{0U, 0U, 1U, 32U, 64U}[below(5)];
  const std::uint32_t stride = writes && !std::has_single_bit(lanes) ? 1 + below(2) : below(3);
  Actions actions;
  for (int thread = 0; thread < threads; ++thread) {
    access.operand = (first + stride * thread) * access.size();
    if (choice < 2) {
      actions[thread] = {Action::barrier};
    } else if (has_lane(lanes, thread % warp_size) && has_lane(warps, thread / warp_size)) {
      actions[thread] = choice < 5 ? Action{Action::sync_warp, lanes} : access;
    }
  }
  return actions;
}

// The blocks do the same, but for one step of one. In global memory most have a place to
// themselves.
Script random_script(std::mt19937& random, bool is_global) {
  const bool with_bytes = random() % 2 == 0;
  const bool overlap = random() % 4 == 0;
  Script script;
  for (Actions& step : script[0]) step = random_step(random, with_bytes);
  script.fill(script[0]);
  script[1 + random() % (blocks - 1)][random() % steps] = random_step(random, with_bytes);
  for (int block = 0; block < blocks && is_global; ++block) {
    for (Actions& step : script[block]) {
      for (Action& action : step) {
        if (action.kind >= Action::read_byte) action.operand += (overlap ? 256 : 1024) * block;
      }
    }
  }
  return script;
}

// For each other thread: all that it did before this step has been heard of.
using Clock = std::array<int, threads>;

// In each step the threads of the block, or some of each warp, may meet.
void meet(const Actions& actions, int step, std::array<Clock, threads>& clocks) {
  const auto party_of = [&](int thread) {
    const Action::Kind kind = actions[thread].kind;
    return kind == Action::barrier ? 0 : kind == Action::sync_warp ? thread / warp_size : -1;
  };
  std::array<Clock, threads / warp_size> joined{};
  for (int thread = 0; thread < threads; ++thread) {
    if (party_of(thread) < 0) continue;
    int* all = joined[party_of(thread)].data();
    const int* own = clocks[thread].data();
    for (int other = 0; other < threads; ++other) {
      if (own[other] > all[other]) all[other] = own[other];
    }
    all[thread] = step;
  }
  for (int thread = 0; thread < threads; ++thread) {
    if (party_of(thread) >= 0) clocks[thread] = joined[party_of(thread)];
  }
}

// Keeps every access to every byte.
bool has_race(const Script& script, bool is_global) {
  struct Past {
    int block;
    int thread;
    int step;
    bool writes;
  };
  std::map<std::uint32_t, std::vector<Past>> pasts;
  for (int block = 0; block < blocks; ++block) {
    if (!is_global) pasts.clear();
    std::array<Clock, threads> clocks{};
    for (int step = 0; step < steps; ++step) {
      meet(script[block][step], step, clocks);
      for (int thread = 0; thread < threads; ++thread) {
        const Action action = script[block][step][thread];
        const auto races = [&](const Past& past) {
          return (past.writes || action.writes()) &&
                 (past.block != block ||
                  (past.thread != thread && past.step >= clocks[thread][past.thread]));
        };
        for (std::uint32_t i = 0; action.kind >= Action::read_byte && i < action.size(); ++i) {
          std::vector<Past>& past = pasts[action.operand + i];
          if (std::ranges::any_of(past, races)) return true;
          past.push_back({block, thread, step, action.writes()});
        }
      }
    }
  }
  return false;
}

class Races : public ::testing::TestWithParam<std::string> {
 protected:
  Bench bench{ptx_of("shadows", GetParam())};
};

TEST_P(Races, AreThoseThatVectorClocksFind) {
  std::mt19937 random(1);
  const std::uint64_t sums = bench.unwritten(4 * blocks * threads);
  const std::uint64_t global = bench.zeros(1024 * blocks);
  constexpr int rounds = 400;
  int racing = 0;
  for (int round = 0; round < rounds; ++round) {
    const bool is_global = round % 2 == 0;
    const Script script = random_script(random, is_global);
    const LaunchReport report =
        bench.launch("follow_a_script", {blocks}, {threads},
                     {sums, bench.holding(std::vector{script}), is_global ? global : 0, steps});
    const bool expected = has_race(script, is_global);
    racing += expected ? 1 : 0;
    ASSERT_EQ(!report.findings.empty(), expected) << "round " << round << '\n' << describe(report);
    for (const Finding& finding : report.findings) ASSERT_EQ(finding.kind, Kind::race);
  }
  EXPECT_GT(racing, rounds / 4);
  EXPECT_LT(racing, rounds * 3 / 4);
}

TEST_P(Races, AnInputThatIsTheOutputTooIsChecked) {
  const std::uint64_t data = bench.zeros(1024);
  EXPECT_EQ(describe(bench.launch("shift_down", {1}, {64}, {bench.zeros(1024), data})), "");
  EXPECT_THAT(describe(bench.launch("shift_down", {1}, {64}, {data, data})), HasSubstr("race"));
  EXPECT_THAT(describe(bench.launch("shift_down", {1}, {64}, {data + 8, data})), HasSubstr("race"));
}

TEST_P(Races, AreFoundAfterMoreBlocksThanAStampCanCount) {
  EXPECT_THAT(
      describe(bench.launch("last_two_blocks_write", {(1 << 22) - 1}, {1}, {bench.zeros(8)})),
      HasSubstr("thread 0 of block 4194301 writes word 0"));
}

std::int64_t resident_bytes() {
  malloc_trim(0);
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * getpagesize();
}

TEST_P(Races, ShadowMemoryIsAtMostFourTimesTheDevices) {
  constexpr std::uint32_t bytes = 16 << 20;
  for (const auto& [kernel, size] :
       {std::pair{"fill_with_bytes", 1}, {"fill_with_words", 4}, {"fill_with_vectors", 16}}) {
    Bench fresh(ptx_of("shadows", GetParam()));
    const std::uint64_t data = fresh.unwritten(bytes);
    const std::int64_t before = resident_bytes();
    EXPECT_EQ(describe(fresh.launch(kernel, {bytes / size / 256}, {256}, {data})), "");
    const std::int64_t shadow = resident_bytes() - before;
    EXPECT_GT(shadow, 3 * bytes) << kernel;
    EXPECT_LE(shadow, 4 * bytes) << kernel;
  }
}

INSTANTIATE_TEST_SUITE_P(Compilers, Races, ::testing::ValuesIn(compilers()));

}  // namespace
}  // namespace parlabs::gpusim
