#include "bench/commands_bench.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <optional>

#include "bench/measure.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr double first_verdict_goal = 100;
constexpr double glance_goal = 0.05;
constexpr double worth_five_runs = 2;  // a command that takes more U is run warm only once

struct TypedCommand {
  std::string line;              // for the shell, where $n counts its runs
  std::optional<double> goal{};  // in U, when warm
  std::string before{};          // a line that is not timed
};

// In an order in which each finds what it needs.
const std::vector<TypedCommand> typed_commands = {
    {"./parlabs list", glance_goal},
    {"./parlabs hint lab03", glance_goal},
    {"./parlabs doctor"},
    {"./parlabs grade lab03 --solution --format html"},
    {"./parlabs pack lab03 --out ../packed"},
    {.line = "./parlabs reset lab03",
     .before = "cp labs/lab03-*/solution/*.cpp labs/lab03-*/starter"},
    {"./parlabs verify lab04"},
    {"./parlabs release lab03 --out ../lab$n"},
    {"./parlabs release --all --out ../all$n"},
    {"./parlabs init ../course$n"},
    {"PARLABS_COURSE=../lab0 ./parlabs update ../all0"},
    {"./parlabs new ../lab9$n-own"}};

// Of the last commit, so that nobody's work is touched or graded.
class FreshClone {
 public:
  FreshClone() {
    run_to_success({{"git", "clone", "--quiet", tools_folder(), "clone"}}, scratch_.path());
  }

  // Returns the seconds that it took. Throws Fault unless its status is 0.
  double type(const std::string& line, int run = 0) const {
    const Command command{{"sh", "-c", "cd clone && " + line},
                          {"PARLABS_INSTALLED=", fmt::format("n={}", run)}};
    const Limits for_a_build{.cpu_seconds = 3000, .idle_seconds = 300, .memory_bytes = 16ULL << 30};
    Exit exit;
    const double seconds = seconds_for(
        [&] { exit = run_process(command, scratch_.path(), scratch_ / "log", for_a_build); });
    if (!exit.ok()) throw Fault(line + " failed:\n" + read_file(scratch_ / "log"));
    return seconds;
  }

 private:
  ScratchFolder scratch_;
};

// Returns whether the last time that the row has meets its goal.
bool print_times(const std::string& line, double cold, std::optional<double> warm,
                 std::optional<double> goal) {
  const bool met = !goal || warm.value_or(cold) <= *goal;
  fmt::print("{:<48} {:>8.3f} {:>8} {}\n", line, cold, warm ? fmt::format("{:.3f}", *warm) : "",
             goal ? fmt::format("{:>6}  {}", *goal, met ? "met" : "MISSED") : "");
  std::fflush(stdout);
  return met;
}

// The capstone needs every run-time library.
bool bench_first_verdict(const FreshClone& clone, const std::string& line, double unit) {
  clone.type(
      R"(cd labs/lab32-* && for file in starter/*; do cp "solution/${file#*/}" starter; done)");
  const double first = clone.type(line) / unit;
  clone.type("git restore labs");
  return print_times(line, first, std::nullopt, first_verdict_goal);
}

bool bench_typed(const FreshClone& clone, const TypedCommand& command, double unit) {
  int runs = 0;
  const auto units = [&] {
    if (!command.before.empty()) clone.type(command.before);
    return clone.type(command.line, runs++) / unit;
  };
  const double cold = units();
  return print_times(command.line, cold, cold < worth_five_runs ? median_of_five(units) : units(),
                     command.goal);
}

}  // namespace

bool bench_commands(double unit) {
  fmt::print("U = {:.2f} s\n\n{:<48} {:>8} {:>8} {:>6}\n", unit, "times in U", "cold", "warm",
             "goal");
  bool met = bench_first_verdict(FreshClone(), "cmake -S . -B build && ctest -R lab32", unit);
  const FreshClone clone;
  met = bench_first_verdict(clone, "./parlabs grade lab32", unit) && met;
  for (const TypedCommand& command : typed_commands) met = bench_typed(clone, command, unit) && met;
  return met;
}

}  // namespace parlabs
