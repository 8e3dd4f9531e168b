// What came of `parlabs run`.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "views/trace.hpp"

namespace parlabs {

struct Execution {
  using Costs = std::map<std::string, double>;
  struct Launch {
    std::string kernel;
    Costs costs{};
  };
  struct Line {
    std::string kernel;  // or empty
    Location location;
    Costs costs{};  // over all ranks, or all of the kernel's launches
  };

  std::optional<int> exit_code{};  // none if the program was not built
  bool cut_short = false;          // it did not get to the end of exit()
  std::string printed{};           // these two, if they were captured
  std::string errors{};
  std::vector<Finding> findings{};
  std::string clock_note{};
  Costs metrics{};
  std::vector<Launch> launches{};
  std::vector<Line> lines{};
  std::vector<Trace> traces{};  // these two, if they were asked for
  std::vector<View> views{};

  void add(const std::vector<Finding>& more);  // errors stay ahead of hints
  Status status() const;
};

// The tables of costs, by kernel and line.
std::string costs_text(const Execution& execution);

// Each with its kind, which its message then leaves out.
std::vector<std::pair<std::string, Finding>> labelled_findings(const Execution& execution);

std::string verdict_text(const Execution& execution);

// All three, without what the program printed.
std::string execution_text(const Execution& execution);

}  // namespace parlabs
