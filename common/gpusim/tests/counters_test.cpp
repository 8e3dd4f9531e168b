// The counters, against Nsight Compute on an H100 and an RTX 3080, and against hand counts.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "gpusim/tests/workloads.hpp"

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

using Figures = std::map<std::string, std::uint64_t>;

std::map<std::string, Figures> measured_on_an_h100() {
  std::istringstream table(text_of("h100.txt"));
  std::string headings;
  table >> headings;
  std::getline(table, headings);
  std::map<std::string, Figures> all;
  for (std::string workload; table >> workload;) {
    std::istringstream columns(headings);
    for (std::string heading; columns >> heading;) table >> all[workload][heading];
  }
  return all;
}

Figures simulated(const Ran& ran) {
  const MemoryCounts counts = ran.report.counts.memory();
  return {{"digest", ran.digest},
          {"load_sectors", counts.global_load_sectors},
          {"store_sectors", counts.global_store_sectors},
          {"atomic_sectors", counts.global_atomic_sectors},
          {"load_wavefronts", counts.shared_load_wavefronts},
          {"store_wavefronts", counts.shared_store_wavefronts},
          {"atomic_wavefronts", counts.shared_atomic_wavefronts},
          {"lanes", counts.lanes}};
}

// The figures that need not agree. The table is of nvcc's PTX.
std::set<std::string> excused(const std::string& kernel, const std::string& compiler) {
  // The simulator takes these addresses to be aligned, which ptxas cannot.
  if (kernel == "pairs_in_a_loop" || kernel == "neighbours_behind_an_odd_array") {
    return {"load_wavefronts", "lanes"};
  }
  // An H100 has an instruction that counts the lanes that add 1 to the same shared word.
  if (kernel == "histogram_private") return {"atomic_wavefronts"};
  // Many scattered atomics in one instruction take 1.6% more sectors than the simulator counts.
  if (kernel == "histogram_global") return {"atomic_sectors"};
  if (compiler == "nvcc") return {};
  // clang copies a struct of 16 bytes in halves, and hides some neighbours from ptxas.
  if (kernel == "bytes_16") return {"load_sectors", "store_sectors", "lanes"};
  if (kernel == "masked_neighbours" || kernel.starts_with("product_tiled")) return {"lanes"};
  if (kernel == "sum_strided" || kernel == "scan_by_tree" || kernel == "product_of_transposed_16") {
    return {"load_wavefronts", "lanes"};
  }
  return {};
}

TEST_P(Counting, ResultsAndCountersMatchAnH100) {
  const std::map<std::string, Figures> table = measured_on_an_h100();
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
