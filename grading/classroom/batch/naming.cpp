#include "classroom/batch/naming.hpp"

#include "classroom/batch/pattern.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

// "dot-1", "dot (2)": what a platform or a browser adds to a name that it has seen before.
const Pattern counter("(-([0-9]{1,3})| ?\\(([0-9]{1,3})\\))$");

}  // namespace

std::optional<Naming> lab_file_named(const std::string& name, const Sources& starters) {
  fs::path given = lower_case(name);
  const bool disguised = given.extension() == ".txt" && given.stem().has_extension();
  if (disguised) given = given.stem();
  std::vector<Naming> alike;
  for (const auto& [file, bytes] : starters) {
    const fs::path wanted = lower_case(file);
    if (given.extension() != wanted.extension()) continue;
    std::string stem = given.stem();
    while (stem != wanted.stem() && counter.find_in(stem)) stem = counter.find_in(stem)->before;
    if (stem == wanted.stem()) return Naming{file, !disguised};
    if (mentions(stem, wanted.stem().string())) alike.push_back({file, false});
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

bool is_set_aside(const Words& path, const Lab& lab) {
  static const Pattern foreign("^(\\..*|solution|build|build[-_].*|cmake-build-.*)$");
  static const Pattern lab_folder("^lab[0-9]+-");
  for (std::size_t level = 0; level + 1 < path.size(); ++level) {
    if (foreign.find_in(path[level]) && !archive_stem(path[level])) return true;
    const bool is_lab = path[level + 1] == "starter" && (lab_folder.find_in(path[level]) ||
                                                         (level > 0 && path[level - 1] == "labs"));
    if (is_lab && lab_id(path[level]) != lab.id) return true;
  }
  return false;
}

Home home_of(const Words& path, const Lab& lab) {
  static const Pattern numbered("^lab0*([0-9]+)");
  const auto own = numbered.find_in(lab.id);
  for (auto name = path.rbegin() + 1; name != path.rend(); ++name) {
    const auto match = numbered.find_in(*name);
    if (match && own ? match->groups[1] == own->groups[1] : lab_id(*name) == lab.id) {
      return Home::this_lab;
    }
    if (match || *name == "grading" || *name == "common") return Home::elsewhere;
  }
  return Home::unknown;
}

Steps steps_to(const Upload& upload) {
  Steps steps;
  for (const std::string& name : upload.entry.path) {
    const bool is_file = &name == &upload.entry.path.back();
    std::string stem = is_file ? fs::path(name).stem().string() : archive_stem(name).value_or(name);
    std::vector<std::int64_t> version = {upload.serial};
    while (const auto match = counter.find_in(stem)) {
      if (stem == name && match->groups[3].empty()) break;  // a folder such as part-1
      version.insert(version.begin() + 1, std::stoi(match->groups[2] + match->groups[3]));
      stem = match->before;
    }
    steps.push_back({lower_case(stem), version});
  }
  return steps;
}

}  // namespace parlabs::batch
