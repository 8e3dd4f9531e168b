// The counters, against Nsight Compute on an H100 and an RTX 3080, and against hand counts.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "gpusim/tests/figures.hpp"

namespace parlabs::gpusim {
namespace {

using Pair = std::pair<std::uint64_t, std::uint64_t>;

class Counting : public ::testing::TestWithParam<std::string> {
 protected:
  MemoryCounts count(const std::string& kernel, Dim3 grid, Dim3 block,
                     const std::vector<std::uint64_t>& arguments) {
    const LaunchReport report = bench.launch(kernel, grid, block, arguments);
    EXPECT_EQ(describe(report), "");
    return report.counts.memory();
  }

  Bench bench{ptx_of("counters", GetParam())};
};

TEST_P(Counting, ResultsAndCountersMatchAnH100) {
  const FiguresTable table = table_in(text_of("h100.txt"));
  const std::vector<Ran> all = run_workloads(GetParam());
  ASSERT_EQ(all.size(), table.size());
  for (const Ran& ran : all) {
    Figures got = simulated(ran);
    Figures measured = table.at(ran.workload.name());
    for (const std::string& figure : excused(ran.workload.kernel, GetParam())) {
      got.erase(figure);
      measured.erase(figure);
    }
    EXPECT_EQ(got, measured) << ran.workload.name();
    for (const Finding& finding : ran.report.findings) {
      EXPECT_EQ(finding.severity, Severity::hint) << describe(ran.report);
    }
  }
}

TEST_P(Counting, SectorsOfAnOffsetLoadMatchNsight) {
  const auto sectors = [this](std::uint64_t offset) {
    return count("copy_from_offset", {1}, {32}, {bench.zeros(128), bench.zeros(256), offset})
        .global_load_sectors;
  };
  EXPECT_EQ(sectors(0), 4);
  EXPECT_EQ(sectors(1), 5);
  EXPECT_EQ(sectors(8), 4);
}

TEST_P(Counting, LanesMeetAgainAfterEachShortLoopOfAtomics) {
  std::vector<int> rounds(32 * 100);
  for (std::size_t i = 0; i < rounds.size(); ++i) rounds[i] = static_cast<int>(i % 5 % 4);
  const MemoryCounts counts =
      count("atomics_in_short_loops", {1}, {32}, {bench.zeros(128), bench.holding(rounds)});
  EXPECT_EQ(counts.instructions, 100 * (1 + 3));
  EXPECT_EQ(counts.global_load_sectors, 100 * 4);
}

TEST_P(Counting, SectorsOfATransposeMatchNsight) {
  constexpr std::uint32_t n = 4096;
  const std::vector<std::uint64_t> arguments = {bench.unwritten(4 * n * n), bench.zeros(4 * n * n),
                                                n};
  const auto sectors = [&](const std::string& kernel) {
    const MemoryCounts counts = count(kernel, {n / 32, n / 16}, {32, 16}, arguments);
    return Pair(counts.global_load_sectors, counts.global_store_sectors);
  };
  EXPECT_EQ(sectors("transpose_naive"), Pair(2'097'152, 16'777'216));
  EXPECT_EQ(sectors("transpose_tiled"), Pair(2'097'152, 2'097'152));
}

TEST_P(Counting, AStructMovesInAccessesAsWideAsItsAlignment) {
  const auto sectors = [this](const std::string& kernel) {
    const MemoryCounts counts = count(kernel, {1}, {32}, {bench.zeros(1024), bench.zeros(1024)});
    return Pair(counts.global_load_sectors, counts.global_store_sectors);
  };
  EXPECT_EQ(sectors("body_changed"), Pair(16, 16));
  EXPECT_EQ(sectors("body_in_part"), Pair(16, 4));
  EXPECT_EQ(sectors("record_copied"), Pair(64, 64));
  EXPECT_EQ(sectors("union_changed"), Pair(16, 16));
  EXPECT_EQ(sectors("pixel_in_part"), Pair(4, 4));
  EXPECT_EQ(sectors("shorts_changed"), Pair(8, 8));
  EXPECT_EQ(sectors("unaligned_copied"), Pair(32, 32));
}

TEST_P(Counting, WavefrontsOfATileMatchNsight) {
  const auto wavefronts = [this](const std::string& kernel) {
    const MemoryCounts counts = count(kernel, {1}, {32, 32}, {bench.zeros(4096)});
    return Pair(counts.shared_store_wavefronts, counts.shared_load_wavefronts);
  };
  EXPECT_EQ(wavefronts("row_row"), Pair(32, 32));
  EXPECT_EQ(wavefronts("column_column"), Pair(1024, 1024));
  EXPECT_EQ(wavefronts("row_column"), Pair(32, 1024));
  EXPECT_EQ(wavefronts("row_column_padded"), Pair(32, 32));
}

TEST_P(Counting, WideAndMergedLoadsHaveNoFalseConflicts) {
  const auto wavefronts_and_conflicts = [this](const std::string& kernel) {
    const MemoryCounts counts = count(kernel, {1}, {32}, {bench.zeros(128)});
    return Pair(counts.shared_load_wavefronts, counts.bank_conflicts);
  };
  EXPECT_EQ(wavefronts_and_conflicts("broadcast"), Pair(1, 0));
  EXPECT_EQ(wavefronts_and_conflicts("every_fourth"), Pair(4, 3));
  EXPECT_EQ(wavefronts_and_conflicts("four_neighbours"), Pair(4, 0));
  EXPECT_EQ(wavefronts_and_conflicts("pairs"), Pair(2, 0));
  EXPECT_EQ(wavefronts_and_conflicts("pairs_shared_by_two_lanes"), Pair(1, 0));
}

TEST_P(Counting, LanesMeetAgainAfterALoopAndABranch) {
  const Counts counts =
      bench.launch("meets_after_a_branch", {1}, {32}, {bench.zeros(132), bench.zeros(32)}).counts;
  const std::string source = source_of("counters");
  const auto instructions_and_lanes = [&](const std::string& comment) {
    const auto line = 1 + std::count(source.begin(), source.begin() + source.find(comment), '\n');
    const auto& lines = bench.lines();
    const auto found = std::ranges::find(lines, line, &SourceLine::number);
    const MemoryCounts& there = counts.by_line.at(found - lines.begin());
    return Pair(there.instructions, there.lanes);
  };
  EXPECT_EQ(instructions_and_lanes("// 8 lanes"), Pair(1, 8));
  EXPECT_EQ(instructions_and_lanes("// 32 lanes"), Pair(1, 32));
  EXPECT_EQ(counts.memory().atomics, 8 * (0 + 1 + 2 + 3));
  EXPECT_EQ(counts.busiest_thread_words, 3 + 1 + 1);
}

// A launch of one block has no trace to follow.
TEST_P(Counting, BlocksDoAndCostTheSameTogetherAsAlone) {
  const std::vector<int> departures = {0, 0, 105, 0, 740, 333, 333, 333, -1, 0, 463, 0};
  const std::uint32_t blocks = departures.size();
  const std::uint64_t in = bench.holding(departures);
  const auto run = [&](std::uint32_t at_once) {
    const std::uint64_t out = bench.zeros(256 * blocks);
    MemoryCounts sum;
    std::vector<std::uint64_t> figures(2);
    for (std::uint32_t first = 0; first < blocks; first += at_once) {
      const LaunchReport report =
          bench.launch("blocks_that_differ", {at_once}, {64}, {out, in, first});
      EXPECT_EQ(describe(report), "");
      sum += report.counts.memory();
      figures[0] += report.counts.warp_instructions;
      figures[1] += report.counts.shuffles;
    }
    figures.insert(figures.end(), {sum.instructions, sum.lanes, sum.atomics,
                                   sum.global_store_sectors, sum.shared_load_wavefronts});
    return std::pair(figures, bench.read<int>(out, 64 * blocks));
  };
  EXPECT_EQ(run(blocks), run(1));
}

TEST_P(Counting, CostsThatTheDataDecidesAreThoseOfAPlainCount) {
  constexpr std::uint32_t blocks = 200;
  for (const std::uint32_t words : {64, 4096, 1 << 21}) {
    std::mt19937 random(words);
    std::vector<std::uint32_t> choices(64 * blocks);
    // Few values, so that lanes share words and sectors in a large array too.
    std::vector<std::uint32_t> pool(200);
    std::ranges::generate(pool, [&] { return random() % 2 == 0 ? random() : random() << 21; });
    std::ranges::generate(choices, [&] { return pool[random() % pool.size()] + random() % 16; });
    const auto place = [&](std::size_t thread) { return choices[thread] / 4 % words; };

    std::uint64_t load_sectors = 0;
    std::uint64_t atomic_sectors = 0;
    std::uint64_t load_wavefronts = 0;
    std::vector<std::uint32_t> expected(choices.size());
    for (std::size_t first = 0; first < choices.size(); first += warp_size) {
      std::set<std::uint32_t> sectors;
      std::map<std::uint32_t, int> turns;
      std::set<std::pair<std::uint32_t, int>> sectors_by_turn;
      std::array<std::array<std::set<std::uint32_t>, 32>, 2> banks;  // for each of two loads
      for (std::size_t thread = first; thread < first + warp_size; ++thread) {
        const std::uint32_t word = place(thread);
        if (choices[thread] % 2 != 0) {
          sectors.insert(word / 8);
          continue;
        }
        banks[0][word % 32].insert(word % 1024);
        banks[1][2 * (thread ^ 1) % 32].insert(thread);
        if (choices[thread] % 4 == 0) sectors_by_turn.emplace(word / 8, turns[word]++);
        if (choices[thread ^ 1] % 2 == 0) expected[thread] = place(thread ^ 1) % 1024;
      }
      load_sectors += 4 + sectors.size();
      atomic_sectors += sectors_by_turn.size();
      for (const auto& load : banks) {
        load_wavefronts += std::ranges::max(load, {}, &std::set<std::uint32_t>::size).size();
      }
    }

    const std::uint64_t out = bench.unwritten(4 * choices.size());
    const MemoryCounts counts =
        count("the_data_decides", {blocks}, {64},
              {out, bench.holding(choices), bench.zeros(4 * words), bench.zeros(4 * words), words});
    EXPECT_EQ(counts.global_load_sectors, load_sectors) << words;
    EXPECT_EQ(counts.global_atomic_sectors, atomic_sectors) << words;
    EXPECT_EQ(counts.shared_load_wavefronts, load_wavefronts) << words;
    EXPECT_EQ(bench.read<std::uint32_t>(out, choices.size()), expected) << words;
  }
}

TEST_P(Counting, ALoadThatOnlyPrintfNeedsIsFree) {
  ::testing::internal::CaptureStdout();
  const MemoryCounts counts =
      count("prints_one_and_stores_one", {1}, {32}, {bench.zeros(128), bench.zeros(132)});
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "0 1\n");
  EXPECT_EQ(Pair(counts.instructions, counts.words), Pair(2, 64));
}

INSTANTIATE_TEST_SUITE_P(Compilers, Counting, ::testing::ValuesIn(compilers()));

}  // namespace
}  // namespace parlabs::gpusim
