#include "checks/questions.hpp"

#include "course/answers.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

Item judge(const Question& question, const Answer& given, const Answer* key,
           const Source& answers) {
  Item item{question.id, question.points, key != nullptr ? Status::failed : Status::skipped};
  const auto object = [&](const std::string& message) {
    item.findings.push_back({Kind::wrong_output,
                             message,
                             {{answers.name, given.line, "", answers.line(given.line)}},
                             "",
                             key != nullptr ? Severity::error : Severity::hint});
  };
  if (key != nullptr && (key->blank || !key->problem.empty())) {
    item.status = Status::error;
    item.note = "not graded: solution/answers.toml has no valid answer";
  } else if (given.blank) {
    item.note = "not answered yet";
  } else if (!given.problem.empty()) {
    object(given.problem);
  } else if (key != nullptr && agrees(question, given, *key)) {
    item.status = Status::passed;
  } else if (key != nullptr) {
    object("not right yet\nSee \"" + question.see + "\" in the handout.");
  }
  return item;
}

std::vector<std::string> form_problems(const Lab& lab, const Source& answers,
                                       const AnswerSheet& sheet) {
  if (!answers.problem.empty()) return {first_line(answers.problem)};
  std::vector<std::string> problems;
  for (const Question& question : lab.questions) {
    const Answer& given = sheet.answers.at(question.id);
    if (given.blank) {
      problems.push_back(question.id + ": not answered yet");
    } else if (!given.problem.empty()) {
      problems.push_back(
          text(question.id, " (", answers.name, ":", given.line, "): ", given.problem));
    }
  }
  return problems;
}

}  // namespace

CheckReport check_questions(const Lab& lab, const Source& answers) {
  const Source key_file = read_source(lab.folder / "solution", answers_file);
  const bool has_key = fs::exists(lab.folder / "solution" / answers_file);
  const AnswerSheet key = read_answers(key_file.text, lab.questions);
  std::vector<Question> known = lab.questions;  // an answer to a dropped one is no stray line
  append(known, lab.dropped_questions);
  const AnswerSheet sheet = read_answers(answers.text, known);

  CheckReport report{.check = Check::questions,
                     .form_problems = form_problems(lab, answers, sheet)};
  for (const Question& question : lab.questions) {
    report.items.push_back(judge(question, sheet.answers.at(question.id),
                                 has_key ? &key.answers.at(question.id) : nullptr, answers));
  }
  if (!answers.problem.empty()) {
    report.items.front().findings.push_back(
        {Kind::wrong_output, answers.problem, {}, "", has_key ? Severity::error : Severity::hint});
  }
  if (!sheet.stray_lines.empty()) {
    report.notes.push_back(text(answers.name, ":", sheet.stray_lines.front(),
                                " names no question, and was passed over. An answer looks like: ",
                                lab.questions.front().id, " = \"...\""));
  }
  if (!has_key) report.notes.emplace_back("This copy has no key, so only the form was checked.");
  return report;
}

}  // namespace parlabs
