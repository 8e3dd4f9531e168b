// Runs the tests' kernels on a GPU, under NVIDIA's tools:
//
//   gpu_watch counters [COMPILER]   Nsight Compute's figures, in the form of tests/h100.txt
//   gpu_watch findings              compute-sanitizer's verdicts, beside the simulator's
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>

#include "gpusim/tests/expectations.hpp"
#include "gpusim/tests/workloads.hpp"

namespace parlabs::gpusim {
namespace {

// The sum of some metrics or, where it has opcodes, of their shares in one.
struct Column {
  std::string heading;
  std::vector<std::string> metrics;
  std::vector<std::string> opcodes{};
};

const std::string sectors = "l1tex__t_sectors_pipe_lsu_mem_global_op_";
const std::string wavefronts = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_";
const std::vector<Column> columns = {
    {"load_sectors", {sectors + "ld.sum"}},
    {"store_sectors", {sectors + "st.sum"}},
    {"atomic_sectors", {sectors + "atom.sum", sectors + "red.sum"}},
    {"load_wavefronts", {wavefronts + "ld.sum"}},
    {"store_wavefronts", {wavefronts + "st.sum"}},
    {"atomic_wavefronts", {wavefronts + "atom.sum"}},
    {"lanes",
     {"sass__thread_inst_executed_true_per_opcode"},
     {"LDG", "STG", "LDS", "STS", "LD", "ST", "ATOM", "ATOMG", "ATOMS", "RED", "REDG"}}};

// `field` is "12", or "12 (LDS: 7; IMAD: 5)".
long value_in(const std::string& field, const std::vector<std::string>& opcodes) {
  if (opcodes.empty()) return std::stol(field);
  long total = 0;
  std::istringstream shares(field.substr(field.find('(') + 1));
  for (std::string opcode, count; shares >> opcode >> count;) {
    opcode.pop_back();
    if (std::ranges::find(opcodes, opcode) != opcodes.end()) total += std::stol(count);
  }
  return total;
}

// What this program prints when `tool` runs it.
std::vector<std::string> lines_under(const std::string& tool, const std::string& arguments) {
  const std::string command =
      tool + " /proc/" + std::to_string(getpid()) + "/exe " + arguments + " 2>&1";
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
  std::vector<std::string> lines;
  std::array<char, 4096> line{};
  while (output && std::fgets(line.data(), line.size(), output.get()) != nullptr) {
    lines.emplace_back(line.data());
  }
  return lines;
}

void print_counters(const std::string& compiler) {
  std::map<std::string, std::vector<std::string>> fields;  // by metric, then by launch
  std::string ncu =
      "ncu --clock-control none --csv --print-units base --print-metric-instances details "
      "--metrics ";
  std::cout << "workload digest";
  for (const Column& column : columns) {
    std::cout << ' ' << column.heading;
    for (const std::string& metric : column.metrics) {
      ncu += (fields.empty() ? "" : ",") + metric;
      fields.try_emplace(metric);
    }
  }
  std::string said;
  for (std::string line : lines_under(ncu, "launch-workloads " + compiler)) {
    if (!line.starts_with('"')) said += line;
    std::erase(line, ',');
    for (auto& [metric, by_launch] : fields) {
      if (line.find('"' + metric + '"') == std::string::npos) continue;
      line.erase(line.rfind('"'));
      by_launch.push_back(line.substr(line.rfind('"') + 1));
    }
  }
  const std::vector<Ran> all = run_workloads(compiler);
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::cout << '\n' << all[i].workload.name() << ' ' << all[i].digest;
    for (const Column& column : columns) {
      long total = 0;
      for (const std::string& metric : column.metrics) {
        if (fields[metric].size() != all.size()) throw std::runtime_error("ncu failed:\n" + said);
        total += value_in(fields[metric][i], column.opcodes);
      }
      std::cout << ' ' << total;
    }
  }
  std::cout << '\n';
}

void print_findings() {
  for (const Expectation& expected : expectations()) {
    // These two would never end on a GPU.
    if (expected.verdict == "timeout" || expected.words.ends_with("never joins it")) continue;
    std::cout << std::left << std::setw(56) << expected.kernel << std::setw(24) << expected.verdict;
    for (const std::string tool : {"memcheck", "initcheck", "racecheck", "synccheck"}) {
      std::string summary;
      for (const std::string& line :
           lines_under("compute-sanitizer --tool " + tool, "launch-check " + expected.kernel)) {
        if (const auto at = line.find("SUMMARY: "); at != std::string::npos) {
          summary = line.substr(at + 9);
        }
      }
      if (summary.empty()) throw std::runtime_error("compute-sanitizer did not run");
      if (!summary.starts_with('0')) std::cout << ' ' << tool;
    }
    std::cout << std::endl;
  }
}

void run(const std::string& command, const std::string& argument) {
  if (command == "counters") return print_counters(argument);
  if (command == "findings") return print_findings();
  if (command == "launch-workloads") {
    run_workloads(argument);
  } else if (command == "launch-check") {
    alarm(20);  // what a divergent barrier does is undefined
    for (const Expectation& expected : expectations()) {
      if (expected.kernel == argument) launch(expected, "nvcc");
    }
  } else {
    throw std::invalid_argument("usage: gpu_watch counters [nvcc|clang] | findings");
  }
}

}  // namespace
}  // namespace parlabs::gpusim

int main(int argc, char** argv) try {
  parlabs::gpusim::run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "nvcc");
} catch (const std::exception& fault) {
  std::cerr << '\n' << fault.what() << '\n';
  return 1;
}
