// Prints the virtual and the real speedup of each kernel of kernels.cpp, as the judge measures
// them, at every power of two up to this machine's cores.
#include <cstdio>
#include <optional>

#include "checks/cores.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "tests/harness.hpp"

namespace parlabs {
namespace {

double speedup(const std::string& source, int kernel, int threads, Clock clock) {
  std::optional<long> first_result;
  const auto call = [&](int workers) -> Case {
    return {.label = count_of(workers, "thread"),
            .function = "probe",
            .workers = workers,
            .arguments = {kernel},
            .expect = [&](const Outcome& got) {
              if (!first_result) first_result = got.result<long>();
              expect_equal("the result", got.result<long>(), *first_result);
            }};
  };
  const auto specify = [&](Spec& spec) {
    spec.check(call(1));
    spec.check(call(threads));
    spec.speedup(call(1), call(threads), 1);
  };
  const PartReport report =
      testing::grade_snippet({.model = "openmp",
                              .source = source,
                              .declaration = "long probe(int);",
                              .specify = specify,
                              .budgets = {{speedup_budget, "", 0, true, "", ""}},
                              .only = Check::time,
                              .clock = clock});
  if (!testing::passes(report)) throw std::runtime_error(testing::feedback(report));
  return report.items.at(Check::time).figures.front().value;
}

void print_table() {
  const std::string source = read_file(KERNELS);
  const std::string mark = "// kernel: ";
  std::printf("%-22s", "virtual / real");
  for (int threads = 2; threads <= usable_cores(); threads *= 2) std::printf("%8d cores ", threads);
  int kernel = 0;
  for (const std::string& line : split(source, '\n')) {
    if (!contains(line, mark)) continue;
    std::printf("\n%-22s", line.substr(line.find(mark) + mark.size()).c_str());
    for (int threads = 2; threads <= usable_cores(); threads *= 2) {
      std::printf("  %5.2f / %5.2f", speedup(source, kernel, threads, Clock::simulated),
                  speedup(source, kernel, threads, Clock::wall));
    }
    std::fflush(stdout);
    ++kernel;
  }
  std::puts("");
}

}  // namespace
}  // namespace parlabs

int main() try { parlabs::print_table(); } catch (const std::exception& fault) {
  std::fprintf(stderr, "\n%s\n", fault.what());
  return 1;
}
