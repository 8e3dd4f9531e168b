#include "gpusim/tests/workloads.hpp"

#include <functional>
#include <map>
#include <random>

namespace parlabs::gpusim {
namespace {

using Pattern = std::function<int(int lane)>;

// clang-format off
std::map<std::string, Pattern> patterns() {
  std::map<std::string, Pattern> all = {
      {"offset_1", [](int i) { return i + 1; }},
      {"offset_7", [](int i) { return i + 7; }},
      {"reversed", [](int i) { return 31 - i; }},
      {"even_lanes", [](int i) { return i % 2 == 0 ? i : -1; }},
      {"even_lanes_packed", [](int i) { return i % 2 == 0 ? i / 2 : -1; }},
      {"lanes_0_and_3_of_4", [](int i) { return i % 4 % 3 == 0 ? i / 2 : -1; }},
      {"lanes_0_1_2_of_4", [](int i) { return i % 4 < 3 ? i - i / 4 : -1; }},
      {"lanes_0_and_16", [](int i) { return i % 16 == 0 ? i / 16 : -1; }},
      {"upper_half", [](int i) { return i >= 16 ? i : -1; }},
      {"quarters_0_and_2", [](int i) { return i / 8 % 2 == 0 ? i : -1; }},
      {"pairs_at_distance_2", [](int i) { return i / 4 * 2 + i % 2; }},
      {"pairs_at_distance_3", [](int i) { return i / 4 * 2 + (i % 4 % 3 == 0 ? 0 : 1); }},
      {"pairs_of_both_kinds", [](int i) { return i < 16 ? i / 2 : i / 4 * 2 + i % 2; }},
      {"pairs_in_one_half", [](int i) { return i < 16 ? i / 2 : i; }},
      {"pairs_with_stride_2", [](int i) { return i / 2 * 2; }},
      {"pairs_with_stride_8", [](int i) { return i / 2 * 8; }},
      {"pairs_with_stride_32", [](int i) { return i / 2 * 32; }},
      {"rows_of_8_in_32", [](int i) { return i / 8 * 32 + i % 8; }},
      {"rows_of_16_in_17", [](int i) { return i / 16 * 17 + i % 16; }},
      {"columns_of_16", [](int i) { return i % 16 * 16 + i / 16; }}};
  const auto add = [&all](const std::string& name, int k, Pattern pattern) {
    all[name + "_" + std::to_string(k)] = std::move(pattern);
  };
  for (const int k : {0, 1, 2, 3, 4, 6, 8, 16, 32, 33}) add("stride", k, [k](int i) { return k * i; });
  for (const int k : {2, 3, 4, 8, 16}) add("groups_of", k, [k](int i) { return i / k; });
  for (const int k : {2, 4, 8, 16}) add("modulo", k, [k](int i) { return i % k; });
  for (const int k : {1, 2, 8, 9, 16, 17}) add("first", k, [k](int i) { return i < k ? i : -1; });
  for (const int k : {4, 32, 1000}) {
    add("random_of", k, [k, random = std::mt19937(k)](int) mutable { return random() % k; });
    add("sparse_of", k, [k, random = std::mt19937(k)](int) mutable { return random() % 3 == 0 ? int(random() % k) : -1; });
  }
  return all;
}

std::vector<Workload> workloads() {
  std::vector<Workload> all;
  const auto add = [&all](const std::string& file, Dim3 grid, Dim3 block, std::uint64_t n,
                          const std::vector<std::string>& kernels) {
    for (const std::string& kernel : kernels) all.push_back({file, kernel, grid, block, n});
  };
  add("counters", {1}, {32}, 1, {"copy_from_offset", "broadcast", "every_fourth", "four_neighbours", "pairs", "pairs_shared_by_two_lanes"});
  add("counters", {8, 16}, {32, 16}, 256, {"transpose_naive", "transpose_tiled"});
  add("counters", {1}, {32, 32}, 0, {"row_row", "column_column", "row_column", "row_column_padded"});

  add("patterns", {1}, {32}, 4, {
      "two_neighbours", "three_neighbours", "last_three_neighbours", "first_and_third", "first_and_last", "middle_neighbours",
      "all_but_the_second", "all_but_the_third", "swizzled_neighbours", "masked_neighbours", "neighbours_by_or",
      "neighbours_at_stride_6", "neighbours_at_a_multiple", "pairs_in_a_loop",
      "eight_neighbours", "straddling_neighbours", "sliding_window", "triples", "neighbours_at_unknown_stride",
      "neighbours_in_a_loop", "neighbours_in_padded_rows", "neighbours_for_all_lanes", "neighbouring_doubles",
      "neighbouring_shorts", "neighbouring_chars", "neighbours_in_dynamic_memory", "volatile_neighbours",
      "neighbours_behind_an_odd_array", "stores_two_neighbours", "stores_three_neighbours", "stores_four_neighbours",
      "updates_four_neighbours", "global_neighbours", "global_structs"});
  for (const auto& [name, pattern] : patterns()) {
    std::vector<int> elements(warp_size);
    for (int lane = 0; lane < warp_size; ++lane) elements[lane] = pattern(lane);
    for (const char* kernel : {"bytes_1", "bytes_2", "bytes_4", "bytes_8", "bytes_16", "atomics"}) {
      all.push_back({"patterns", kernel, {1}, {32}, 0, name, elements});
    }
  }

  add("course", {12}, {256}, 10'007, {"add_by_grid_stride", "add_in_chunks", "branch_on_data", "convolve", "histogram_global", "histogram_private"});
  add("course", {16}, {256}, 4001, {"sum_divergent", "sum_strided", "sum_sequential", "sum_by_shuffles", "scan_by_doubling", "scan_by_shuffles"});
  add("course", {4}, {256}, 0, {"scan_by_tree", "scan_by_padded_tree"});
  add("course", {5, 5}, {16, 16}, 70, {"to_grey", "blur", "blur_in_a_tile", "product_naive", "product_by_columns", "product_tiled_16", "product_padded_16", "product_of_transposed_16"});
  add("course", {3, 3}, {32, 32}, 70, {"product_tiled_32"});
  add("course", {4, 4}, {32, 8}, 100, {"transpose_unpadded", "transpose_padded"});
  add("course", {4, 6, 12}, {8, 4, 2}, 24, {"heat"});
  return all;
}
// clang-format on

std::uint32_t digest_of(const std::vector<std::uint32_t>& words) {
  std::uint64_t digest = 0;
  for (const std::uint32_t word : words) digest = (digest * 1'000'003 + word) % 4'294'967'291;
  return digest;
}

}  // namespace

std::vector<Ran> run_workloads(const std::string& compiler) {
  constexpr std::size_t words = 1 << 16;
  std::vector<float> input(words);
  std::mt19937 random(1);
  for (float& value : input) value = static_cast<float>(random() % 256);

  std::map<std::string, Bench> benches;
  std::map<std::string, std::uint64_t> inputs;
  std::vector<Ran> all;
  for (const Workload& workload : workloads()) {
    if (!benches.contains(workload.file)) {
      const auto added = benches.try_emplace(workload.file, ptx_of(workload.file, compiler)).first;
      inputs[workload.file] = added->second.holding(input);
    }
    Bench& bench = benches.at(workload.file);
    const std::size_t result_words = workload.pattern.empty() ? words : words / 8;
    const std::uint64_t out = bench.zeros(4 * result_words);
    const LaunchReport report = bench.launch(
        workload.kernel, workload.grid, workload.block,
        {out, inputs[workload.file], workload.n, bench.holding(workload.elements)}, 4096);
    all.push_back({workload, report, digest_of(bench.read<std::uint32_t>(out, result_words))});
  }
  return all;
}

}  // namespace parlabs::gpusim
