#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/cost_tables.hpp"

namespace parlabs {
namespace {

using Costs = Execution::Costs;

constexpr std::size_t kernels_shown = 12;
constexpr std::size_t kernel_lines_shown = 4;  // of each kernel

constexpr std::array traffic = {"global_load_sectors", "global_store_sectors",
                                "shared_load_wavefronts", "shared_store_wavefronts", "atomics"};

double weight(const Costs& costs) {
  double sum = 0;
  for (const char* name : traffic) sum += cost(costs, name);
  return sum;
}

std::string row(const std::string& label, const Costs& costs) {
  const double issued = cost(costs, "memory_instructions");
  std::string line =
      fmt::format("{:<33}{:>7}", shortened(label, 30),
                  issued == 0 ? "-" : fmt::format("{:.1f}", cost(costs, "memory_lanes") / issued));
  for (const char* name : traffic) {
    const double value = cost(costs, name);
    line += value == 0 ? fmt::format(" {:>11}", "-") : fmt::format(" {:>11.0f}", value);
  }
  return line + '\n';
}

// One for each kernel, in the order of their first launches.
std::vector<Execution::Launch> totals(const std::vector<Execution::Launch>& launches) {
  std::vector<Execution::Launch> kernels;
  for (const auto& [name, costs] : launches) {
    auto total = std::ranges::find(kernels, name, &Execution::Launch::kernel);
    if (total == kernels.end()) total = kernels.insert(total, {name});
    for (const auto& [what, value] : costs) total->costs[what] += value;
    if (!costs.contains("launches")) ++total->costs["launches"];
  }
  return kernels;
}

std::string costliest_lines(const Execution& execution, const std::string& kernel) {
  std::string table;
  for (const auto& [name, place, costs] :
       heaviest_lines(execution, kernel, weight, kernel_lines_shown)) {
    table += row(text("  ", place.file, ":", place.line), costs);
    table += "      " + shortened(place.code, 60);
    if (cost(costs, "bank_conflicts") > 0)
      table += "   <-" + place.note.substr(place.note.rfind(',') + 1);
    table += '\n';
  }
  return table;
}

}  // namespace

std::string kernel_table(const Execution& execution) {
  const std::vector<Execution::Launch> kernels = totals(execution.launches);
  if (kernels.empty()) return "";
  std::string table =
      fmt::format("{:>40} {:>23} {:>23}\n", "active", "global sectors", "shared wavefronts") +
      fmt::format("{:<33}{:>7} {:>11} {:>11} {:>11} {:>11} {:>11}\n", "kernel (launches), line",
                  "lanes", "load", "store", "load", "store", "atomics");
  for (std::size_t index = 0; index < std::min(kernels.size(), kernels_shown); ++index) {
    const auto& [name, costs] = kernels[index];
    table += row(fmt::format("{} ({})", shortened(name, 19), costs.at("launches")), costs);
    table += costliest_lines(execution, name);
  }
  if (kernels.size() > kernels_shown) {
    table += count_of(kernels.size() - kernels_shown, "more kernel") + ", with --format json\n";
  }
  if (!execution.cut_short) {
    table += fmt::format("Bytes copied: {:.0f} to the device, {:.0f} to the host\n",
                         cost(execution.metrics, "bytes_to_device"),
                         cost(execution.metrics, "bytes_to_host"));
  }
  return table + execution.clock_note + '\n';
}

}  // namespace parlabs
