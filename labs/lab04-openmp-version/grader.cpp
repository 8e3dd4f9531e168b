// What lab 04 asks for.
#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "checks/default_team.hpp"
#include "checks/spec.hpp"
#include "printed_lines.hpp"

namespace parlabs {
namespace {

// The handout's table.
const std::string releases =
    "|199810 1.0|200203 2.0|200505 2.5|200805 3.0|201107 3.1|201307 4.0|201511 4.5"
    "|201611 5.0 preview|201811 5.0|202011 5.1|202111 5.2|202411 6.0";

std::string name_for(int macro) {
  const std::string row = text("|", macro, " ");
  const std::size_t at = releases.find(row);
  if (at == std::string::npos) return "unknown";
  const std::string rest = releases.substr(at + row.size());
  return rest.substr(0, rest.find('|'));
}

Case naming(int macro) {
  const auto expect = [macro](const Outcome& got) {
    const auto name = got.result<std::string>();
    if (words_of(name) != words_of(name_for(macro)))
      expect_equal("the name", name, name_for(macro));
  };
  return {.label = text("version_name(", macro, ")"),
          .function = "version_name",
          .arguments = {macro},
          .expect = expect};
}

void expect_report(const std::string& macro, const Outcome& got) {
  expect_line("_OPENMP: " + macro, got);
  expect_line("Year: " + macro.substr(0, 4), got);
  expect_line("Month: " + macro.substr(macro[4] == '0' ? 5 : 4), got);
  expect_line("Version: " + name_for(std::stoi(macro)), got);
  if (times_printed("OpenMP is off", got) > 0) wrong("\"OpenMP is off\" was printed, but it is on");
}

// The compiler's own value differs between machines, so the other lines are held against it.
void expect_own_report(const Outcome& got) {
  const std::string words = words_of(got.printed);
  const std::size_t at = words.rfind(" openmp 20");
  const int macro = at == std::string::npos ? 0 : std::atoi(words.c_str() + at + 8);
  if (macro < 200000) wrong("no line gives this compiler's value, as in \"_OPENMP: 201307\"");
  expect_report(text(macro), got);
}

Case printing(const std::string& build, const std::string& how, void (*expect)(const Outcome&)) {
  return {.label = "print_version, " + how,
          .function = "print_version",
          .expect = expect,
          .build = build};
}

// Threads may tear each other's lines at any <<, so only the characters can be counted on.
void expect_greetings(int team, const Outcome& got) {
  if (const int times = times_printed("Hello from thread", got); times > team) {
    wrong(text(times, " greetings came from a team of ", team, "\nEach thread greets once."));
  }
  std::string unused = got.printed;
  for (char& letter : unused) letter = std::tolower(letter & 0xFF);
  bool all_there = true;
  std::vector<std::string> lines;
  for (int thread = 0; thread < team; ++thread) {
    lines.push_back(text("Hello from thread ", thread, " of ", team));
    for (const char letter : lines.back()) {
      const std::size_t at = unused.find(std::tolower(letter));
      if (at != std::string::npos) unused.erase(at, 1);
      all_there = all_there && (letter == ' ' || at != std::string::npos);
    }
  }
  if (all_there && team > 1) return;
  for (const std::string& line : lines) expect_line(line, got);
}

Case greeting(int threads, const std::string& build = "") {
  const int team = build.empty() ? threads : 1;
  return {.label = text("say_hello(", threads, ")", build.empty() ? "" : ", built without OpenMP"),
          .function = "say_hello",
          .workers = threads,
          .arguments = {threads},
          .expect = [team](const Outcome& got) { expect_greetings(team, got); },
          .build = build};
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["version"] = [](Spec& spec) {
    for (std::size_t at = 0; at < releases.size(); at = releases.find('|', at + 1)) {
      spec.check(naming(std::stoi(releases.substr(at + 1))));
    }
    for (const int macro : {201512, 201505, 199709, 0, -1}) spec.check(naming(macro));
    spec.check(naming(100 * spec.random.integer(2040, 2099) + spec.random.integer(1, 12)));
    spec.check(printing("", "built without OpenMP",
                        [](const Outcome& got) { expect_line("OpenMP is off", got); }));
    spec.check(printing("own", "built with -fopenmp", expect_own_report));
    spec.check(printing("old", "with _OPENMP set to 200505",
                        [](const Outcome& got) { expect_report("200505", got); }));
    spec.check(printing("future", "with _OPENMP set to 204112",
                        [](const Outcome& got) { expect_report("204112", got); }));
  };
  parts["hello"] = [](Spec& spec) {
    for (const int threads : {1, 2, 3, 8, 13}) spec.check(greeting(threads));
    try_with_other_default_teams(spec, greeting(3));
    for (const int threads : {1, 4}) spec.check(greeting(threads, "off"));
    const Timed timed = spec.time(greeting(8));
    // Under `master` every thread asks for its number, but only one has a hand in a greeting.
    const auto team = [=] {
      return timed->total("writing_threads") == 1 ? 1 : timed->total("threads");
    };
    spec.measure("team", Cost(team));
    spec.measure("microseconds", timed.total("virtual_seconds") / 1e-6);
  };
}
