// The judge's end of the exchange with a driver: writes the calls, and reads the record.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checks/record_file.hpp"
#include "checks/spec.hpp"
#include "course/source.hpp"
#include "report/report.hpp"
#include "views/trace.hpp"

namespace parlabs {

void write_calls(const fs::path& file, const std::vector<Case>& cases);

struct Record {
  struct Call {
    int began = 0;  // on how many ranks
    int returned = 0;
    Outcome outcome;  // without `printed`
    std::pair<std::uint64_t, std::uint64_t> printed_span;
  };
  struct LineCost {
    std::string name;
    double value;
    int call;
    Location location;
    std::string scope{};
  };
  struct Noted {
    int call;  // negative before the first
    Finding finding;
  };

  bool loaded = false;
  bool started = false;
  bool damaged = false;     // the program has changed the record, and the rest of it is lost
  std::vector<Call> calls;  // one a case
  std::vector<Noted> findings;
  std::vector<LineCost> line_costs;
  std::vector<Trace> traces;
  std::vector<Location> position;  // where the run was when a limit ended it, if that is known
};

// The student's file behind a path that a compiler wrote, if it is one.
using OwnFiles = std::function<std::optional<Source>(const fs::path&)>;

// Resolves stacks to lines of the student's files. Stops at the first malformed entry.
Record read_record(const Entries& entries, const std::vector<Case>& cases,
                   const OwnFiles& own_files, const fs::path& program);

}  // namespace parlabs
