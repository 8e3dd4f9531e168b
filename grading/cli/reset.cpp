// `parlabs reset`: puts a lab's starters back, and keeps what the student had written.
#include <iostream>

#include "classroom/release/manifest.hpp"
#include "cli/commands.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/replace.hpp"
#include "process/words.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

std::string committed(const Lab& lab, const std::string& name) {
  const ScratchFolder scratch;
  const Command show{{"sh", "-c", R"(git -C "$0" cat-file --filters "HEAD:./$1" > file)",
                      lab.folder, "starter/" + name}};
  if (!run_process(show, scratch.path(), scratch / "log", {}).ok()) {
    throw Fault("nothing was reset: there is no untouched copy of starter/" + name +
                ", since this is neither a release nor a git clone that has the file");
  }
  return read_whole(scratch / "file");
}

fs::path unused_folder(const Lab& lab) {
  const fs::path kept = course_folder() / ".parlabs" / "kept";
  fs::create_directories(kept);
  for (int number = 1;; ++number) {
    if (fs::path folder = kept / text(lab.id, "-", number); fs::create_directory(folder))
      return folder;
  }
}

Words files_of(const Lab& lab, const std::string& part_name) {
  if (!part_name.empty()) return {part_named(lab, part_name).source};
  Words names;
  for (const Part& part : lab.parts) names.push_back(part.source);
  if (!lab.questions.empty()) names.emplace_back(answers_file);
  return names;
}

}  // namespace

int reset_command(const Options& options) {
  const Lab lab = options.course().lab(options.folders().at(0));
  const fs::path starter = lab.folder / "starter";
  const bool is_release = fs::exists(pristine_folder(lab.folder));
  const char* origin = is_release ? "as released" : "as in git's last commit";
  Tree fresh;
  Tree work;
  for (const std::string& name : files_of(lab, options.part)) {
    const std::string untouched =
        is_release ? read_whole(pristine_folder(lab.folder) / name) : committed(lab, name);
    if (fs::exists(starter / name)) {
      std::string written = read_whole(starter / name);
      if (written == untouched) continue;
      work[name] = std::move(written);
    }
    fresh[name] = untouched;
  }
  if (!work.empty()) {
    const fs::path kept = unused_folder(lab);
    for (const auto& [name, bytes] : work) replace_whole(kept / name, bytes, {.synced = true});
    std::cout << "Your work is kept in " << kept.string() << '\n';
  }
  for (const auto& [name, bytes] : fresh) {
    put_file(starter / name, bytes);
    std::cout << "starter/" << name << " is " << origin << " again.\n";
  }
  if (fresh.empty()) std::cout << "Nothing to reset: all is " << origin << ".\n";
  return 0;
}

}  // namespace parlabs
