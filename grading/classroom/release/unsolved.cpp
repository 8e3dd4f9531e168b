#include "classroom/release/unsolved.hpp"

#include "checks/starter_points.hpp"
#include "course/answers.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

[[noreturn]] void refuse(const Lab& lab, const std::string& file, const std::string& sign) {
  throw Fault(text((lab.folder / "starter" / file).string(), " looks solved: ", sign,
                   ". Nothing was written.\nKeep your work elsewhere, and put the starter back; in "
                   "a checkout: git restore ",
                   shell_quoted(lab.folder / "starter")));
}

std::string squeezed(std::string text) {
  std::erase_if(text, [](char c) { return contains(" \t\r\n/", {&c, 1}); });
  return text;
}

// Commented out too, where it would earn nothing.
bool holds_code_of(const Source& solution, const Source& starter) {
  const std::size_t last_include = solution.text.rfind("#include");
  const std::size_t code =
      last_include == std::string::npos ? 0 : solution.text.find('\n', last_include);
  return solution.problem.empty() && code != std::string::npos &&
         contains(squeezed(starter.text), squeezed(solution.text.substr(code)));
}

}  // namespace

void require_unsolved(const Lab& lab) {
  const Snapshot files = take_snapshot(lab, lab.folder / "starter", Links::followed);
  for (const Part& part : lab.parts) {
    const Source& starter = files.at(part.source);
    if (holds_code_of(read_source(lab.folder / "solution", part.source), starter)) {
      refuse(lab, part.source, "it holds the solution's code");
    }
    if (!contains(starter.text, "TODO")) refuse(lab, part.source, "it has no TODO");
  }
  if (!lab.questions.empty()) {
    for (const auto& [id, answer] :
         read_answers(files.at(answers_file).text, lab.questions).answers) {
      if (!answer.blank) refuse(lab, answers_file, "it answers " + id);
    }
  }
  if (const auto earned = points_of_starter(lab)) {
    refuse(lab, earned->source, text("it earns the points of `", name_of(earned->check), "`"));
  }
}

}  // namespace parlabs
