#include <fmt/core.h>

#include <algorithm>

#include "checks/lost_time.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/cost_tables.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

using Costs = Execution::Costs;

constexpr std::size_t lines_shown = 6;
constexpr double least_share = 0.005;
constexpr double least_seconds = 20e-6;

double lost(const Costs& costs) {
  double sum = 0;
  for (const TimeLoss& loss : time_losses) sum += cost(costs, loss.cost);
  return sum;
}

std::string cell(double share) {
  return fmt::format("{:>11}", share < least_share ? "-" : fmt::format("{:.0f}%", 100 * share));
}

std::string row(const std::string& label, double working, const Costs& costs, double seconds) {
  std::string cells = fmt::format("{:<33}", shortened(label, 30)) + cell(working / seconds);
  for (const TimeLoss& loss : time_losses) cells += cell(cost(costs, loss.cost) / seconds);
  return cells + '\n';
}

}  // namespace

std::string thread_table(const Execution& execution) {
  const Costs& total = execution.metrics;
  const double seconds = cost(total, "virtual_seconds");
  if (!total.contains("virtual_speedup") || seconds == 0) return "";
  const std::string cores = count_of(cost(total, "threads"), "core");
  const double lone_seconds = cost(total, "one_core_seconds");
  std::string table =
      text("Virtual speedup ", rounded(cost(total, "virtual_speedup")), ": ", duration(seconds),
           " on ", cores, ", against ", duration(lone_seconds), " on one\n");
  if (std::max(seconds, lone_seconds) < least_seconds) {
    return table + "That is too little work to share: starting a team takes microseconds\n" +
           execution.clock_note + '\n';
  }
  table += fmt::format("{:<33}{:>11}{:>11}{:>11}{:>11}{:>11}\n", "where the time went", "working",
                       "serial", "imbalance", "locks", "overhead") +
           row(cores, seconds - lost(total), total, seconds);
  for (const auto& [kernel, place, costs] : heaviest_lines(execution, "", lost, lines_shown)) {
    if (lost(costs) < least_share * seconds) continue;
    table += row(text("  ", place.file, ":", place.line), 0, costs, seconds);
    table += "      " + shortened(place.code, 68) + '\n';
  }
  return table + execution.clock_note + '\n';
}

}  // namespace parlabs
