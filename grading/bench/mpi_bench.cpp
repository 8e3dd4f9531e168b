#include "bench/mpi_bench.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "bench/measure.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr int many_messages = 100'000;
constexpr double most_cost = 3;
constexpr double most_growth = 1.5;  // of the time for a message, at ten times as many

struct Traffic {
  std::string pattern;
  int ranks;
  int messages;
};

// A copy of bench/mpi/messages.cpp, with a cache of its own.
class Contest {
 public:
  Contest() {
    edit();
    compile();
  }

  void edit() {
    write_file(folder_ / "messages.cpp",
               text(read_file(tools_folder() / "grading/bench/mpi/messages.cpp"), "int edit_",
                    ++edits_, ";\n"));
  }
  void compile() const {
    run_to_success({{"mpicxx", "-O2", "messages.cpp", "-o", "messages"}}, folder_.path());
  }
  std::string plain(const Traffic& traffic) const {
    return run_to_success(
        default_mpirun(traffic.ranks, {"./messages", traffic.pattern, text(traffic.messages)}),
        folder_.path());
  }
  std::string checked(const Traffic& traffic) const {
    std::string printed =
        run_to_success({{fs::read_symlink("/proc/self/exe"), "run", "messages.cpp", "--ranks",
                         text(traffic.ranks), "--", traffic.pattern, text(traffic.messages)},
                        {"PARLABS_CACHE=" + (folder_ / "cache").string()}},
                       folder_.path());
    if (contains(printed, "no virtual time")) throw Fault("the clock did not run:\n" + printed);
    return printed;
  }

 private:
  ScratchFolder folder_;
  int edits_ = 0;
};

bool print_row(const std::string& label, double plain, double checked, double goal,
               const std::string& more = "") {
  const bool met = checked <= goal * plain;
  fmt::print("{:<34}{:>9.2f}{:>9.2f}{:>8.2f}{:>7} {:<7}{}\n", label, plain, checked,
             checked / plain, goal, met ? "met" : "MISSED", more);
  std::fflush(stdout);
  return met;
}

bool bench_small(Contest& contest) {
  const Traffic real{"ring", 4, 4};
  const Traffic simulated{"ring", 256, 256};
  contest.checked(real);
  const double plain = median_seconds([&] { contest.plain(real); });
  bool met = print_row("small, 4 ranks", plain, median_seconds([&] { contest.checked(real); }), 1);
  met &= print_row("small, 256 ranks against 4", plain,
                   median_seconds([&] { contest.checked(simulated); }), 1);
  const double compiled = median_seconds([&] {
    contest.compile();
    contest.plain(real);
  });
  const double edited = median_seconds([&] {
    contest.edit();
    contest.checked(real);
  });
  return print_row("small, 4 ranks, after an edit", compiled, edited, 1) && met;
}

bool bench_messages(const Contest& contest, const std::string& pattern, int ranks) {
  const Traffic traffic{pattern, ranks, many_messages};
  std::string sum;
  std::string printed;
  const double plain = median_seconds([&] { sum = contest.plain(traffic); });
  const double checked = median_seconds([&] { printed = contest.checked(traffic); });
  if (!contains(printed, sum)) throw Fault("mpirun printed " + sum + "but run printed " + printed);
  const double start = seconds_for([&] { contest.checked({pattern, ranks, 0}); });
  const double more = seconds_for([&] { contest.checked({pattern, ranks, 10 * many_messages}); });
  const double growth = (more - start) / (checked - start) / 10;
  const bool linear = growth <= most_growth;
  return print_row(text(pattern, ", ", ranks, " ranks"), plain, checked, most_cost,
                   fmt::format("{:>10.2f}{:>8.2f} {}", more, growth, linear ? "met" : "MISSED")) &&
         linear;
}

}  // namespace

bool bench_mpi() {
  Contest contest;
  fmt::print(
      "Seconds, as medians of five. A pattern has {} messages, and then once ten times as many:\n"
      "the time for a message may grow by a factor of {}.\n\n",
      many_messages, most_growth);
  fmt::print("{:<34}{:>9}{:>9}{:>8}{:>7}{:>18}{:>8}\n", "", "mpirun", "run", "ratio", "goal",
             "ten times", "growth");
  bool met = bench_small(contest);
  met &= bench_messages(contest, "ping-pong", 2);
  for (const char* pattern : {"ring", "halo", "any-source", "all-reduce"}) {
    met &= bench_messages(contest, pattern, 4);
  }
  return met;
}

}  // namespace parlabs
