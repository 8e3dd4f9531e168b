#include "gpusim/runtime/costs.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <tuple>
#include <utility>

#include "driver/entry.hpp"
#include "driver/record.hpp"
#include "gpusim/machine/limits.hpp"
#include "gpusim/runtime/context.hpp"
#include "gpusim/runtime/occupancy.hpp"

namespace parlabs::gpusim {
namespace {

// A whole program's later launches are added up by kernel, which bounds the record.
constexpr int most_launches_listed = 10'000;

struct Total {
  int launches = 0;
  std::uint64_t warp_instructions = 0;
  double cpu_seconds = 0;
  MemoryCounts memory{};
};

// Since the last record_call_costs().
struct CallCosts {
  int launches = 0;
  std::map<std::tuple<std::string, std::string, int>, MemoryCounts> by_line;  // kernel, file, line
  std::map<std::string, Total> unlisted;
};

CallCosts& call_costs() {
  static CallCosts& costs = *new CallCosts;  // it is recorded after the global variables are gone
  return costs;
}

// The costs that add up over lines.
std::map<std::string_view, std::uint64_t> named(const MemoryCounts& counts) {
  return {{"memory_instructions", counts.instructions},
          {"memory_lanes", counts.lanes},
          {"idle_lanes", counts.instructions * warp_size - counts.lanes},
          {"words", counts.words},
          {"shared_words", counts.shared_words},
          {"atomics", counts.atomics},
          {"global_atomics", counts.global_atomics},
          {"global_load_sectors", counts.global_load_sectors},
          {"global_store_sectors", counts.global_store_sectors},
          {"shared_load_wavefronts", counts.shared_load_wavefronts},
          {"shared_store_wavefronts", counts.shared_store_wavefronts},
          {"shared_wavefronts", counts.shared_load_wavefronts + counts.shared_store_wavefronts},
          {"global_atomic_sectors", counts.global_atomic_sectors},
          {"shared_atomic_wavefronts", counts.shared_atomic_wavefronts},
          {"bank_conflicts", counts.bank_conflicts}};
}

void record_total(const Total& total, const std::string& scope) {
  for (const auto& [name, value] : named(total.memory)) record::measure(name, value, scope);
  record::measure("active_lanes", total.memory.active_lanes(), scope);
  record::measure("warp_instructions", total.warp_instructions, scope);
  record::measure("cpu_seconds", total.cpu_seconds, scope);
}

void record_counts(const Counts& counts, double cpu_seconds, const std::string& scope) {
  record_total({1, counts.warp_instructions, cpu_seconds, counts.memory()}, scope);
  record::measure("threads", counts.threads, scope);
  record::measure("shuffles", counts.shuffles, scope);
  record::measure("shuffle_lanes", counts.shuffle_lanes, scope);
  record::measure("busiest_thread_words", counts.busiest_thread_words, scope);
  record::measure("busiest_block_words", counts.busiest_block_words, scope);
  record::measure("busiest_word_atomics", counts.busiest_word_atomics, scope);
}

void record_shape(const Dim3& grid, const Dim3& block, std::uint64_t shared_bytes,
                  const std::string& scope) {
  record::measure("grid_blocks", grid.count(), scope);
  record::measure("block_threads", block.count(), scope);
  record::measure("shared_bytes", shared_bytes, scope);

  const int threads = static_cast<int>(block.count());
  const std::uint64_t resident =
      resident_blocks(threads, shared_bytes, limits::shared_bytes_in_a_multiprocessor);
  const int warps = (threads + warp_size - 1) / warp_size;
  const double share = static_cast<double>(warps * warp_size) / limits::threads_in_a_multiprocessor;
  record::measure("occupancy", resident * share, scope);
  const std::uint64_t at_once = std::min(grid.count(), resident * limits::multiprocessors);
  record::measure("reached_occupancy", at_once * share / limits::multiprocessors, scope);
}

// A line's divergence and bank conflicts, whichever cost it is shown for.
std::string note_on(const MemoryCounts& line) {
  if (line.instructions == 0) return "merged with an access on another line";
  std::array<char, 96> text{};
  const int length =
      std::snprintf(text.data(), text.size(), "%.1f of 32 lanes active", line.active_lanes());
  const std::uint64_t wavefronts = line.shared_load_wavefronts + line.shared_store_wavefronts;
  if (line.bank_conflicts != 0) {
    std::snprintf(
        &text[length], text.size() - length, ", %.1f-way bank conflicts",
        static_cast<double>(wavefronts) / static_cast<double>(wavefronts - line.bank_conflicts));
  } else if (wavefronts != 0) {
    std::snprintf(&text[length], text.size() - length, ", no bank conflicts");
  }
  return text.data();
}

}  // namespace

void record_launch_costs(const Launch& launch, const Counts& counts, double cpu_seconds) {
  CallCosts& call = call_costs();
  const std::string kernel = source_name(launch.kernel.name);
  if (++call.launches > most_launches_listed && whole_program_seconds()) {
    Total& total = call.unlisted[kernel];
    ++total.launches;
    total.warp_instructions += counts.warp_instructions;
    total.cpu_seconds += cpu_seconds;
    total.memory += counts.memory();
  } else {
    const std::string scope = std::to_string(call.launches) + ":" + kernel;
    record_counts(counts, cpu_seconds, scope);
    record_shape(launch.grid, launch.block,
                 launch.module.static_shared_bytes(launch.kernel) + launch.dynamic_shared_bytes,
                 scope);
  }
  context().bytes_to_host += counts.bytes_to_host;
  for (std::size_t i = 0; i < counts.by_line.size(); ++i) {
    const SourceLine& line = launch.module.program.lines[i];
    if (counts.by_line[i].words != 0)
      call.by_line[{kernel, line.file, line.number}] += counts.by_line[i];
  }
}

void record_call_costs() {
  const CallCosts call = std::exchange(call_costs(), {});
  for (const auto& [kernel, total] : call.unlisted) {
    record_total(total, "later:" + kernel);
    record::measure("launches", total.launches, "later:" + kernel);
  }
  if (call.launches == 0 && !whole_program_seconds()) {
    record_counts({}, 0, "");
    record_shape({0, 0, 0}, {0, 0, 0}, 0, "");
  }
  record::measure("launches", call.launches);
  record::measure("bytes_to_host", std::exchange(context().bytes_to_host, 0));
  record::measure("bytes_to_device", std::exchange(context().bytes_to_device, 0));
  record::measure("allocations_left", std::exchange(context().allocations_left, 0));
  for (const auto& [place, counts] : call.by_line) {
    const auto& [kernel, file, line] = place;
    const std::string note = note_on(counts);
    for (const auto& [name, value] : named(counts)) {
      if (value == 0) continue;
      record::measure_line(name, value, {.note = note, .file = file, .line = line}, kernel);
    }
  }
}

}  // namespace parlabs::gpusim
