#include <fmt/core.h>

#include <iostream>

#include "checks/standing.hpp"
#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "report/json.hpp"
#include "report/text.hpp"
#include "toolchain/memo.hpp"

namespace parlabs {
namespace {

std::string progress_in(const fs::path& folder) {
  const Standing standing = read_standing(folder);
  if (standing.max_score == 0) return "";
  const char* remark = edited_since(folder, standing)         ? "edited since"
                       : standing.score == standing.max_score ? "done"
                                                              : "";
  return fmt::format("{:>3}/{:<3} {}", standing.score, standing.max_score, remark);
}

// Remembered, since parsing every lab.toml would be most of the command's time.
std::string heading_of(const Course& course, const fs::path& folder) {
  const Memo memo("heading", folder, read_file(folder / "lab.toml") + course.assigned_text(folder));
  if (const auto kept = memo.recall()) return *kept;
  const Lab lab = course.lab(folder);
  std::string heading =
      fmt::format("{}  {:<46} {:<26} ", lab.id, lab.title, joined(models_of(lab), ", "));
  memo.keep(heading);
  return heading;
}

}  // namespace

int list_command(const Options& options) {
  const Course& course = options.course();
  std::vector<Lab> labs;
  int status = 0;
  for (const fs::path& folder : options.folders()) {
    try {
      if (options.json()) {
        labs.push_back(course.lab(folder));
      } else if (options.labs.empty()) {
        std::cout << trimmed(heading_of(course, folder) + progress_in(folder)) << '\n';
      } else {
        std::cout << lab_text(course.lab(folder));
      }
    } catch (const Fault& fault) {  // the other labs are still listed
      std::cerr << "parlabs: " << fault.what() << '\n';
      status = exit_status(Status::error);
    }
  }
  if (options.json()) std::cout << to_json(labs);
  return status;
}

}  // namespace parlabs
