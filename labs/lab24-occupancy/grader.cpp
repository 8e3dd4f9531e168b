// What lab 24 asks for.

#include "checks/cases.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

constexpr Gpu v100{70, 2048, 32, 65536, 96 << 10, 0, 256};
constexpr Gpu t4{75, 1024, 16, 65536, 64 << 10, 0, 256};
constexpr Gpu rtx3080{86, 1536, 16, 65536, 100 << 10, 1024, 128};
constexpr Gpu h100{90, 2048, 32, 65536, 228 << 10, 1024, 128};

// One rule at a time, so that no verdict rests on the seed: threads, registers, shared memory.
constexpr Launch fixed_launches[] = {
    {rtx3080, {16, 0, 0}, 256}, {rtx3080, {16, 0, 0}, 1024}, {rtx3080, {16, 0, 0}, 1536},
    {t4, {16, 0, 0}, 32},       {t4, {16, 0, 0}, 200},       {t4, {16, 0, 0}, 1},
    {v100, {64, 0, 0}, 128},    {v100, {33, 0, 0}, 128},     {v100, {48, 0, 0}, 64},
    {v100, {64, 0, 0}, 33},     {v100, {72, 0, 0}, 1024},    {t4, {16, 16384, 0}, 64},
    {t4, {16, 0, 128}, 64},     {t4, {16, 0, 128}, 33},      {t4, {16, 13100, 0}, 64},
    {h100, {16, 19456, 0}, 64}, {h100, {16, 20150, 0}, 64},  {h100, {16, 20096, 0}, 64},
    {h100, {16, 49152, 0}, 64}, {h100, {16, 49153, 0}, 64},  {t4, {16, 40000, 8}, 96},
    {t4, {16, 8192, 52}, 448}};

void specify_occupancy(Spec& spec) {
  std::vector<Launch> launches(std::begin(fixed_launches), std::end(fixed_launches));
  const auto from = [&spec](int low, int high) { return spec.random.integer(low, high); };
  for (int i = 0; i < 24; ++i) {
    Gpu gpu = std::vector{v100, t4, rtx3080, h100}[i % 4];
    if (i >= 12) {  // one that was never built
      gpu.threads = 256 * from(4, 8);
      gpu.registers = 32768 * (1 + i % 3);
    }
    launches.push_back({gpu, {from(8, 100), from(0, 9000), from(0, 40)}, from(1, 600)});
  }
  for (const Launch& one : launches) spec.check(calculation("resident_blocks", one, expect_blocks));
  for (const Launch& one : launches) spec.check(calculation("occupancy", one, expect_occupancy));
  for (const Launch& one : launches) {
    spec.check(calculation("best_block_size", one, expect_best_size));
  }
}

void specify_latency(Spec& spec) {
  const auto check = [&](const char* function, const std::string& label, Values given, double right,
                         const std::string& advice) {
    spec.check(formula_case(function, label, std::move(given), {right, 1e-6}, advice));
  };
  std::vector<std::pair<int, int>> loops = {{1, 1}, {2, 6}, {4, 10}, {3, 0}, {20, 5}, {1, 400}};
  while (loops.size() < 12)
    loops.push_back({spec.random.integer(1, 40), spec.random.integer(1, 600)});
  for (const auto& [work, wait] : loops) {
    const std::string label = text("work = ", work, ", wait = ", wait);
    for (const int warps : {1, 3, 16}) {
      check("busy_share", text("warps = ", warps, ", ", label), {warps, work, wait},
            1.0 * warps * work / cycles_of_a_round(warps, work, wait),
            "Draw one round of turns, and count its busy cycles and all its cycles.");
    }
    int warps = 1;
    while (cycles_of_a_round(warps, work, wait) > warps * work) ++warps;
    check("warps_to_hide", label, {work, wait}, warps,
          "The warp that waits counts too, and the others must leave no cycle of its wait idle.");
  }
  for (const int latency : {64, 1, 65, 400, spec.random.integer(200, 900)}) {
    for (const auto& [rate, each] : {std::pair{2, 4}, {6, 4}, {14, 16}, {7, 1}}) {
      check(
          "warps_to_fill_memory",
          text("bytes_a_cycle = ", rate, ", latency = ", latency, ", bytes_a_thread = ", each),
          {rate, latency, each}, warps_called_in(rate, latency, each),
          "Together, whole warps must have at least as many bytes under way as Little's law asks.");
    }
  }
}

Case scoring(Random& random, int rows, int width, int entries) {
  const Ints x = random.integers(rows * width, 0, entries - 1);
  const Ints table = random.integers(entries, 1, 99);
  Ints scores(rows);
  for (int i = 0; i < rows * width; ++i) scores[i / width] += table[x[i]];
  return {.label = text("rows = ", rows, ", width = ", width, ", entries = ", entries),
          .function = "all_scores",
          .arguments = {x, table, output<int>(rows), rows, width, entries},
          .expect = expecting("scores", scores)};
}

void specify_launch(Spec& spec) {
  Random& random = spec.random;
  for (const int rows : {1, 5, 32, 33, 1000, 1025, 0}) spec.check(scoring(random, rows, 3, 10));
  // Shared memory has room for blocks of 256 at most, then 64, and then twice just 32.
  for (const auto& [width, entries] : {std::pair{41, 16}, {35, 9000}, {383, 32}, {1, 12250}}) {
    spec.check(scoring(random, 70, width, entries));
  }
  // Each has rows enough to fill the GPU, and each wants another block size.
  const Timed table = spec.time(scoring(random, 41'011, 3, 4096));
  const Timed rows = spec.time(scoring(random, 16'001, 41, 16));
  const Timed both = spec.time(scoring(random, 36'007, 13, 2048));
  spec.measure("table", table.largest("reached_occupancy"));
  spec.measure("rows", rows.largest("reached_occupancy"));
  spec.measure("both", both.largest("reached_occupancy"));
  spec.measure("launches",
               (table.total("launches") + rows.total("launches") + both.total("launches")) / 3);
  spec.measure("staged", rows.total("shared_words") / (16'001 * 41));
  spec.time_on_gpu([](Random& fresh) { return scoring(fresh, 1 << 20, 13, 2048); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["occupancy"] = parlabs::specify_occupancy;
  parts["latency"] = parlabs::specify_latency;
  parts["launch"] = parlabs::specify_launch;
}
