#include "gpusim/bench/nsight.hpp"

#include <algorithm>
#include <cctype>
#include <iomanip>
#include <stdexcept>

#include "process/strings.hpp"

namespace parlabs::gpusim {
namespace {

using Words = std::vector<std::string>;
using Metrics = std::map<std::string, std::string>;

// The sum of some metrics or, where it has opcodes, of their shares in one.
struct Counter {
  std::string name;
  Words metrics;
  Words opcodes{};
};

const std::string sectors = "l1tex__t_sectors_pipe_lsu_mem_global_op_";
const std::string wavefronts = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_";
const std::vector<Counter> counters = {
    {"load_sectors", {sectors + "ld.sum"}},
    {"store_sectors", {sectors + "st.sum"}},
    {"atomic_sectors", {sectors + "atom.sum", sectors + "red.sum"}},
    {"load_wavefronts", {wavefronts + "ld.sum"}},
    {"store_wavefronts", {wavefronts + "st.sum"}},
    {"atomic_wavefronts", {wavefronts + "atom.sum"}},
    {"lanes",
     {"sass__thread_inst_executed_true_per_opcode"},
     {"LDG", "STG", "LDS", "STS", "LD", "ST", "ATOM", "ATOMG", "ATOMS", "RED", "REDG"}}};

// ncu quotes every field.
Words fields_of(const std::string& line) {
  Words fields;
  std::istringstream row(line);
  for (std::string field; row >> std::quoted(field); row.ignore()) fields.push_back(field);
  return fields;
}

// Its messages and the program's own printing stand among the rows.
std::vector<Metrics> metrics_by_launch(const std::string& printed) {
  Words headings;
  std::vector<Metrics> launches;
  for (const std::string& line : split(printed, '\n')) {
    if (line.starts_with("\"ID\",")) {
      headings = fields_of(line);
    } else if (line.starts_with('"') && !headings.empty()) {
      const Words fields = fields_of(line);
      const auto field = [&](const char* heading) {
        const std::size_t column = std::ranges::find(headings, heading) - headings.begin();
        if (column >= fields.size()) throw std::runtime_error("ncu's row is cut short: " + line);
        return fields[column];
      };
      if (field("ID") == std::to_string(launches.size())) launches.emplace_back();
      if (!launches.empty()) launches.back()[field("Metric Name")] = field("Metric Value");
    }
  }
  return launches;
}

// A value is "1,024", or "12 (LDS: 7; IMAD: 5)".
std::uint64_t value_of(const std::string& metric, const Words& opcodes, const Metrics& launch) {
  std::string value = launch.contains(metric) ? launch.at(metric) : "nothing";
  std::erase(value, ',');
  if (std::isdigit(value[0]) == 0) throw std::runtime_error("ncu gave " + value + " for " + metric);
  if (opcodes.empty()) return std::stoull(value);
  std::uint64_t total = 0;
  std::istringstream shares(value.substr(value.find('(') + 1));
  for (std::string opcode, count; shares >> opcode >> count;) {
    opcode.pop_back();
    if (std::ranges::find(opcodes, opcode) != opcodes.end()) total += std::stoull(count);
  }
  return total;
}

}  // namespace

Words counter_names() {
  Words names;
  for (const Counter& counter : counters) names.push_back(counter.name);
  return names;
}

std::string nsight_command() {
  Words metrics;
  for (const Counter& counter : counters) append(metrics, counter.metrics);
  // The locale would choose the separator of thousands.
  return "LC_ALL=C ncu --clock-control none --csv --print-units base --print-metric-instances "
         "details --metrics " +
         joined(metrics, ",");
}

std::vector<Figures> counters_in(const std::string& printed) {
  std::vector<Figures> all;
  for (const Metrics& launch : metrics_by_launch(printed)) {
    Figures& figures = all.emplace_back();
    for (const Counter& counter : counters) {
      for (const std::string& metric : counter.metrics) {
        figures[counter.name] += value_of(metric, counter.opcodes, launch);
      }
    }
  }
  return all;
}

}  // namespace parlabs::gpusim
