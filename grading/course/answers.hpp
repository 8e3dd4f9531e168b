// answers.toml, read as students type it: quotes, letter case and spacing do not matter.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/lab.hpp"

namespace parlabs {

struct Answer {
  int line = 0;
  bool blank = true;
  std::string letters;  // sorted
  double number = 0;
  std::string problem;  // why it cannot be read as an answer to its question
  std::string comment;  // the comment lines right above it: in a key, the explanation
};

struct AnswerSheet {
  std::map<std::string, Answer> answers;  // one for every question, by its id
  std::vector<int> stray_lines;           // those that answer no question
};

AnswerSheet read_answers(const std::string& text, const std::vector<Question>& questions);

bool agrees(const Question& question, const Answer& given, const Answer& key);

}  // namespace parlabs
