#include "mpiwatch/tests/programs.hpp"

#include <algorithm>

#include "process/strings.hpp"

namespace parlabs::testing {
namespace {

constexpr const char* common_prelude = R"(#include <mpi.h>
#include <unistd.h>
#include <cstddef>
#include <cstdlib>
#include <vector>
using Ints = std::vector<int>;
static int failed_line;
static void require(bool holds, int line) { if (!holds && !failed_line) failed_line = line; }
#define REQUIRE(...) require((__VA_ARGS__), __LINE__)
#define IGNORE MPI_STATUS_IGNORE
#define NEXT ((rank + 1) % size)
#define PREVIOUS ((rank + size - 1) % size)
)";

}  // namespace

MpiPrograms::MpiPrograms(const std::string& prelude, std::vector<MpiProgram> programs)
    : programs_(std::move(programs)), source_(common_prelude + prelude) {
  std::string table;
  for (const MpiProgram& program : programs_) {
    source_ += text("\nstatic void test_", program.name, "(MPI_Comm comm, int rank, int size) {",
                    program.body, "\n}");
    table += text("test_", program.name, ", ");
  }
  source_ += text(R"(
int probe(int which, MPI_Comm comm) {
  void (*const table[])(MPI_Comm, int, int) = {)",
                  table, R"([](MPI_Comm, int, int) {}};
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  failed_line = 0;
  table[which](comm, rank, size);
  return failed_line;
})");
}

std::vector<std::string> MpiPrograms::names() const {
  std::vector<std::string> all;
  all.reserve(programs_.size());
  for (const MpiProgram& program : programs_) all.push_back(program.name);
  return all;
}

std::vector<int> MpiPrograms::marked_lines(const std::string& name) const {
  std::vector<int> marked;
  bool inside = false;
  int number = 0;
  for (const std::string& line : split(source_, '\n')) {
    ++number;
    if (line.starts_with("static void test_")) inside = contains(line, "test_" + name + "(");
    if (inside && line.ends_with("// here")) marked.push_back(number);
  }
  return marked;
}

// A name that is not in the table stands for a program that does nothing.
Case MpiPrograms::case_for(const std::string& name, int ranks) const {
  const int index = std::ranges::find(programs_, name, &MpiProgram::name) - programs_.begin();
  const auto expect = [this, ranks](const Outcome& got) {
    for (int rank = 0; rank < ranks; ++rank) {
      const int line = got.result<int>(0, rank);
      if (line != 0) wrong(text("rank ", rank, " fails ", split(source_, '\n').at(line - 1)));
    }
  };
  return {text(name, " on ", ranks), "probe", ranks, {index}, {}, expect};
}

Snippet MpiPrograms::snippet(const std::function<void(Spec&)>& specify) const {
  return {"mpi", source_, "#include \"mpiwatch/driver.hpp\"\nint probe(int, MPI_Comm);", specify};
}

PartReport MpiPrograms::check(const std::vector<std::string>& names,
                              const std::vector<int>& ranks) const {
  return grade_snippet(snippet([&](Spec& spec) {
    for (const std::string& name : names) {
      for (const int count : ranks) spec.check(case_for(name, count));
    }
  }));
}

PartReport MpiPrograms::time(const std::vector<std::string>& names, const std::vector<int>& ranks,
                             std::vector<Outcome>* outcomes, const Budget& budget,
                             const std::vector<Network>& networks) const {
  Snippet timed = snippet([&](Spec& spec) {
    spec.check(case_for("nothing", 1));
    for (const std::string& name : names) {
      for (const int count : ranks) {
        Case one = case_for(name, count);
        one.expect = [outcomes, expect = one.expect](const Outcome& got) {
          if (outcomes != nullptr) outcomes->push_back(got);
          expect(got);
        };
        for (const Network& network : networks) {
          one.network = network;
          spec.measure(budget.name, spec.time(one).total(budget.name));
        }
      }
    }
  });
  timed.budgets = {budget};
  return grade_snippet(timed);
}

}  // namespace parlabs::testing
