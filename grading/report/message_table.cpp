#include <fmt/core.h>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/cost_tables.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

using Costs = Execution::Costs;

constexpr std::size_t message_lines_shown = 8;

std::string row(const std::string& label, const Costs& costs, double seconds) {
  const auto count = [&](const char* name) {
    return cost(costs, name) == 0 ? "-" : fmt::format("{:.0f}", cost(costs, name));
  };
  return fmt::format("{:<33}{:>11} {:>13} {:>15}\n", shortened(label, 30), count("messages"),
                     count("bytes"), duration(seconds));
}

}  // namespace

std::string duration(double seconds) {
  if (seconds == 0) return "-";
  if (seconds < 1e-3) return rounded(seconds * 1e6) + " us";
  return seconds < 1 ? rounded(seconds * 1e3) + " ms" : rounded(seconds) + " s";
}

std::string message_table(const Execution& execution) {
  const double ranks = cost(execution.metrics, "ranks");
  if (ranks == 0 || !execution.exit_code || execution.cut_short) return "";
  const auto share = [&](const Costs& costs, const char* name) {
    return cost(costs, name) / std::max(cost(execution.metrics, name), 1e-30);
  };
  const auto weight = [&](const Costs& costs) {
    return share(costs, "virtual_seconds") / ranks + share(costs, "bytes");
  };
  std::string table =
      fmt::format("{:<33}{:>11} {:>13} {:>15}\n", "", "messages", "bytes", "virtual time") +
      row(count_of(ranks, "rank"), execution.metrics, cost(execution.metrics, "virtual_seconds"));
  for (const auto& [kernel, place, costs] :
       heaviest_lines(execution, "", weight, message_lines_shown)) {
    table +=
        row(text("  ", place.file, ":", place.line), costs, cost(costs, "virtual_seconds") / ranks);
    table += "      " + shortened(place.code, 68) + '\n';
  }
  return table + "A line's time is what an average rank spends in it, waiting included\n" +
         execution.clock_note + '\n';
}

}  // namespace parlabs
