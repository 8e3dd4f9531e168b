#include "tests/sandbox/parts.hpp"

#include <algorithm>
#include <stdexcept>

#include "checks/grader_module.hpp"
#include "course/course.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {

Answer::Answer(const std::string& lab_id, const std::string& part)
    : lab_(load_lab(Course(course_folder()).find(lab_id))),
      part_(*std::ranges::find(lab_.parts, part, &Part::name)),
      source_(read_source(lab_.folder / "solution", part_.source)) {}

Answer& Answer::holding(std::string text) {
  source_.text = std::move(text);
  return *this;
}

Answer& Answer::replacing(const std::string& old_text, const std::string& new_text) {
  const std::size_t at = source_.text.find(old_text);
  if (at == std::string::npos) throw std::logic_error(source_.name + " has no " + old_text);
  source_.text.replace(at, old_text.size(), new_text);
  return *this;
}

Answer& Answer::starting_with(const std::string& lines) {
  return holding(lines + "\n" + source_.text);
}

PartReport Answer::graded(const std::optional<Sandbox>& sandbox) const {
  return grade_part(
      {{lab_.folder, part_, source_, sandbox}, [this] { return specify_part(lab_, part_, 1); }});
}

PartReport Answer::timed() const {
  return grade_part({.submission = {lab_.folder, part_, source_, std::nullopt},
                     .make_spec = [this] { return specify_part(lab_, part_, 1); },
                     .only = Check::time});
}

Answer cost_after(const std::string& statements) {
  const std::string opening = "double pram_cost(int n, int p) {";
  return Answer("lab03", "cost")
      .replacing(opening,
                 opening + "\nstatic int calls = 0;\nif (calls++ == 0) {" + statements + "}")
      .starting_with(R"(#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>)");
}

::testing::AssertionResult earns_nothing(const PartReport& report) {
  for (const auto& [check, item] : report.items) {
    if (item.status == Status::failed || (check == Check::build && item.status == Status::passed)) {
      continue;
    }
    return ::testing::AssertionFailure() << feedback(report);
  }
  return ::testing::AssertionSuccess();
}

}  // namespace parlabs::testing
