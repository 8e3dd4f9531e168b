// `parlabs hint`: one more hint for the part that fell short in the last grading.
#include <algorithm>
#include <iostream>

#include "checks/standing.hpp"
#include "cli/commands.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

const Part* part_in_need(const Lab& lab, const Standing& standing) {
  const auto found = std::ranges::find_if(lab.parts, [&](const Part& part) {
    return standing.max_score == 0 || standing.failed_checks.contains(part.name);
  });
  return found == lab.parts.end() ? nullptr : &*found;
}

// Shows the earlier hints again, and one more. A file that does not build uses none up.
std::string next_hint(const Lab& lab, const Part& part, bool is_asked_for, Standing& standing) {
  const auto failed = standing.failed_checks.find(part.name);
  const std::string check = failed == standing.failed_checks.end() ? "" : failed->second;
  std::string page = text(lab.id, ", starter/", part.source,
                          check.empty() ? "" : ", which fails `" + check + "`", "\n");
  if (check == name_of(Check::build) && !is_asked_for) {
    return page + text("Mend what `build` found first. For a hint on the task: ./parlabs hint ",
                       lab.id, " ", part.name, "\n");
  }
  std::size_t& given = standing.hints_given[part.name];
  given = std::min(given + 1, part.hints.size());
  for (std::size_t index = 0; index < given; ++index) {
    page += wrapped(text("Hint ", index + 1, " of ", part.hints.size(), ": "),
                    trimmed(part.hints[index]), 4);
  }
  return page + (given < part.hints.size() ? "Ask again for a more explicit one.\n"
                                           : "There are no more for this part.\n");
}

std::string pointers_for_questions(const Lab& lab, const Standing& standing) {
  std::string page;
  for (const Question& question : lab.questions) {
    if (std::ranges::count(standing.failed_questions, question.id) == 0) continue;
    page += text("Question ", question.id, ": see \"", question.see, "\" in the handout.\n");
  }
  return page.empty() ? text("Nothing of ", lab.id, " failed in its last grading.\n") : page;
}

}  // namespace

int hint_command(const Options& options) {
  const Lab lab = options.course().lab(options.folders().at(0));
  Standing standing = read_standing(lab.folder);
  const bool is_asked_for = !options.part.empty();
  const Part* part = is_asked_for ? &part_named(lab, options.part) : part_in_need(lab, standing);
  std::cout << (part != nullptr ? next_hint(lab, *part, is_asked_for, standing)
                                : pointers_for_questions(lab, standing));
  if (edited_since(lab.folder, standing)) {
    std::cout << "You have edited since the last grading. `ctest -R " << lab.id
              << "` brings this up to date.\n";
  }
  write_standing(lab.folder, standing);
  return 0;
}

}  // namespace parlabs
