#include "checks/lab_files.hpp"

#include <algorithm>
#include <set>

#include "course/answers.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

using Objections = std::vector<std::string>;

void check_folder(const fs::path& folder, std::set<std::string> wanted, Objections& objections) {
  const std::string name = folder.filename();
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    const std::string file = entry.path().filename();
    if (wanted.erase(file) == 0 && !file.starts_with('.')) {
      objections.push_back(text(name, "/", file, " is a stray file"));
    }
  }
  for (const std::string& file : wanted) objections.push_back(text(name, "/", file, " is missing"));
}

void check_handout(const Lab& lab, Objections& objections) {
  std::set<std::string> headings;
  for (const std::string& line : split(read_file(lab.folder / "README.md"), '\n')) {
    if (line.starts_with("##")) headings.insert(trimmed(line.substr(line.find(' ') + 1)));
  }
  std::set<std::string> wanted = {"The idea", "Your task", "Run it", "How it is graded",
                                  "Going further"};
  for (const Question& question : lab.questions) wanted.insert(question.see);
  for (const std::string& heading : wanted) {
    if (!headings.contains(heading))
      objections.push_back("README.md has no heading \"" + heading + "\"");
  }
}

void check_key(const Lab& lab, Objections& objections) {
  if (lab.questions.size() < 3 || lab.questions.size() > 6) {
    objections.emplace_back("a lab has three to six questions");
  }
  const Source key = read_source(lab.folder / "solution", answers_file);
  for (const auto& [id, answer] : read_answers(key.text, lab.questions).answers) {
    if (answer.comment.empty()) {
      objections.push_back("solution/answers.toml needs a comment that explains " + id);
    }
  }
}

}  // namespace

Objections objections_to_files(const Lab& lab, const std::vector<Variant>& variants) {
  Objections objections;
  std::set<std::string> files = {answers_file};
  for (const Part& part : lab.parts) {
    files.insert(part.source);
    if (!contains(read_source(lab.folder / "starter", part.source).text, "TODO")) {
      objections.push_back("starter/" + part.source + " needs a TODO");
    }
    if (part.hints.size() != 3 || std::ranges::any_of(part.hints, [](const std::string& hint) {
          return trimmed(hint).empty();
        })) {
      objections.push_back("the part " + part.name + " needs three hints");
    }
  }
  check_folder(lab.folder / "starter", files, objections);
  files.insert({"notes.md", "variants.toml"});
  check_folder(lab.folder / "solution", files, objections);
  check_handout(lab, objections);
  check_key(lab, objections);
  const auto mistakes =
      std::ranges::count_if(variants, [](const Variant& v) { return v.check.has_value(); });
  if (mistakes < 4 || mistakes == std::ssize(variants)) {
    objections.emplace_back("variants.toml needs at least four mistakes and one right answer");
  }
  return objections;
}

}  // namespace parlabs
