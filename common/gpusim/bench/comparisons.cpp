#include "gpusim/bench/comparisons.hpp"

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "gpusim/bench/commands.hpp"
#include "gpusim/bench/nsight.hpp"
#include "gpusim/tests/expectations.hpp"
#include "process/strings.hpp"

namespace parlabs::gpusim {
namespace {

std::string on_gpu(const std::string& arguments) {
  return beside_this_program("gpu_launches") + " " + arguments;
}

const std::vector<Ran>& on_simulator() {
  static const std::vector<Ran> all = run_workloads("nvcc");
  return all;
}

const FiguresTable& digests_on_gpu() {
  static const FiguresTable table = table_in(output_of(on_gpu("workloads")));
  if (table.size() != on_simulator().size()) throw std::runtime_error("some workloads did not run");
  return table;
}

void print_difference(const Ran& ran, const std::string& figure, std::uint64_t measured) {
  std::cout << ran.workload.name() << ": " << figure << " is " << simulated(ran).at(figure)
            << " on the simulator and " << measured << " on the GPU";
}

void write_table(const std::vector<Figures>& measured) {
  const auto path =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("gpu_counters.txt");
  std::ofstream file(path);
  file << "workload digest " << joined(counter_names(), " ") << '\n';
  for (std::size_t index = 0; index < measured.size(); ++index) {
    const std::string workload = on_simulator()[index].workload.name();
    file << workload << ' ' << digests_on_gpu().at(workload).at("digest");
    for (const std::string& name : counter_names()) file << ' ' << measured[index].at(name);
    file << '\n';
  }
  if (file.flush()) std::cout << "The GPU's figures are in " << path.string() << '\n';
}

bool sanitizer_flags(const std::string& tool, const std::string& kernel) {
  const std::string printed =
      run_in_shell("compute-sanitizer --tool " + tool + " " + on_gpu("check " + kernel)).text;
  constexpr std::string_view summary = "SUMMARY: ";
  const std::size_t at = printed.rfind(summary);
  if (at == std::string::npos) throw std::runtime_error(trimmed(printed));
  return printed[at + summary.size()] != '0';
}

}  // namespace

bool compare_outputs() {
  std::size_t agreeing = 0;
  for (const Ran& ran : on_simulator()) {
    const std::uint64_t digest = digests_on_gpu().at(ran.workload.name()).at("digest");
    agreeing += digest == ran.digest ? 1 : 0;
    if (digest == ran.digest) continue;
    print_difference(ran, "digest", digest);
    std::cout << '\n';
  }
  std::cout << agreeing << " of " << on_simulator().size() << " launches give the same result\n";
  return agreeing == on_simulator().size();
}

bool compare_counters() {
  const std::string printed = output_of(nsight_command() + " " + on_gpu("workloads"));
  const std::vector<Figures> measured = counters_in(printed);
  if (measured.size() != on_simulator().size()) {
    throw std::runtime_error("ncu did not profile every launch:\n" + shortened(printed, 1000));
  }
  std::size_t agreeing = 0;
  bool all_known = true;
  for (std::size_t index = 0; index < measured.size(); ++index) {
    const Ran& ran = on_simulator()[index];
    bool agrees = true;
    for (const auto& [figure, value] : measured[index]) {
      if (simulated(ran).at(figure) == value) continue;
      const bool known = excused(ran.workload.kernel, "nvcc").contains(figure);
      print_difference(ran, figure, value);
      std::cout << (known ? " (a known difference)\n" : "\n");
      agrees = false;
      all_known = all_known && known;
    }
    agreeing += agrees ? 1 : 0;
  }
  std::cout << agreeing << " of " << measured.size() << " launches agree in every counter\n";
  write_table(measured);
  return all_known;
}

bool compare_findings() {
  bool nothing_missed = true;
  for (const Expectation& expected : expectations()) {
    // These would never end on a GPU.
    if (expected.verdict == "timeout" || expected.words.ends_with("never joins it")) continue;
    std::vector<std::string> tools;
    for (const char* tool : {"memcheck", "initcheck", "racecheck", "synccheck"}) {
      if (sanitizer_flags(tool, expected.kernel)) tools.emplace_back(tool);
    }
    const bool missed =
        !tools.empty() && (expected.verdict == "clean" || expected.verdict.ends_with("hint"));
    std::cout << std::left << std::setw(56) << expected.kernel << std::setw(24) << expected.verdict
              << joined(tools, " ") << (missed ? "  ONLY THE GPU FINDS THIS" : "") << std::endl;
    nothing_missed = nothing_missed && !missed;
  }
  return nothing_missed;
}

}  // namespace parlabs::gpusim
