#include "course/answers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "process/strings.hpp"

namespace parlabs {
namespace {

// What word processors and Chinese keyboards put in place of TOML's own characters.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> lookalikes = {
    {{"\u201C", "\""},
     {"\u201D", "\""},
     {"\u2018", "'"},
     {"\u2019", "'"},
     {"\uFF0C", ","},
     {"\u3001", ","},
     {"\uFF1D", "="},
     {"\uFF1A", ":"},
     {"\u00A0", " "},
     {"\u3000", " "},
     {"\u2212", "-"}}};

// The line without its comment and quotes, in lower case.
std::string normalised(std::string line) {
  line = line.substr(0, line.find('#'));
  for (const auto& [typed, meant] : lookalikes) {
    for (std::size_t at = 0; (at = line.find(typed, at)) != std::string::npos;) {
      line.replace(at, typed.size(), meant);
    }
  }
  std::erase_if(line, [](char c) { return c == '"' || c == '\''; });
  return trimmed(lower_case(line));
}

void read_number(std::string value, Answer& answer) {
  std::erase(value, '_');
  const char* end = value.data() + value.size();
  const auto read =
      std::from_chars(value.data() + (value.starts_with('+') ? 1 : 0), end, answer.number);
  if (read.ec == std::errc() && read.ptr == end && std::isfinite(answer.number)) return;
  answer.problem = contains(value, ",")
                       ? "a comma in a number is ambiguous: write 2.5 or 2500"
                       : "this needs one plain number, such as 2.5, with no unit or formula";
}

void read_letters(std::string value, const Question& question, Answer& answer) {
  const char last = static_cast<char>('a' + question.choices.size() - 1);
  if (const std::size_t at = value.find(" and "); at != std::string::npos) value.erase(at, 4);
  std::erase_if(value, [](char c) { return contains(" \t,;.()[]", std::string(1, c)); });
  const std::set<char> letters(value.begin(), value.end());
  answer.letters.assign(letters.begin(), letters.end());
  answer.blank = letters.empty();
  if (std::ranges::any_of(letters, [last](char c) { return c < 'a' || c > last; })) {
    answer.problem = std::string("this needs letters from a to ") + last;
  } else if (question.form == Question::Form::single && letters.size() > 1) {
    answer.problem = "this question has one right choice, so give one letter";
  }
}

Answer read_answer(const std::string& value, const Question& question) {
  Answer answer;
  answer.blank = value.empty();
  if (answer.blank) return answer;
  if (question.form == Question::Form::number) {
    read_number(value, answer);
  } else {
    read_letters(value, question, answer);
  }
  return answer;
}

// A second answer may fill in a blank or repeat the first. One that differs is ambiguous.
void merge(Answer& kept, const Answer& added) {
  if (kept.blank) {
    kept = added;
  } else if (!added.blank && (kept.letters != added.letters || kept.number != added.number)) {
    kept.problem = "line " + std::to_string(added.line) + " gives another answer: keep only one";
  }
}

}  // namespace

AnswerSheet read_answers(const std::string& text, const std::vector<Question>& questions) {
  AnswerSheet sheet;
  for (const Question& question : questions) sheet.answers[question.id];
  const std::vector<std::string> lines = split(text, contains(text, "\n") ? '\n' : '\r');
  std::string comment;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const int number = static_cast<int>(index) + 1;
    const std::string line = normalised(lines[index]);
    if (line.empty()) {
      const std::string typed = trimmed(lines[index]);
      comment = typed.starts_with('#') ? trimmed(comment.append(typed, 1)) : "";
      continue;
    }
    const std::size_t equals = line.find_first_of("=:");
    const auto question =
        std::ranges::find(questions, trimmed(line.substr(0, equals)), &Question::id);
    if (equals == std::string::npos || question == questions.end()) {
      sheet.stray_lines.push_back(number);
      continue;
    }
    std::string value = trimmed(line.substr(equals + 1));
    // A list may go on over several lines, up to the next answer.
    for (bool open = contains(value, "[") && !contains(value, "]");
         open && index + 1 < lines.size() && !contains(normalised(lines[index + 1]), "=");) {
      const std::string more = normalised(lines[++index]);
      value += more;
      open = !contains(more, "]");
    }
    Answer answer = read_answer(value, *question);
    answer.line = number;
    answer.comment = std::exchange(comment, "");
    merge(sheet.answers[question->id], answer);
  }
  return sheet;
}

bool agrees(const Question& question, const Answer& given, const Answer& key) {
  if (question.form != Question::Form::number) return given.letters == key.letters;
  // The second term keeps an answer that sits on the edge of the tolerance from rounding out.
  return std::abs(given.number - key.number) <= question.tolerance + 1e-12 * std::abs(key.number);
}

}  // namespace parlabs
