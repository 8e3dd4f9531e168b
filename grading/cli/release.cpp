// The commands that write a course folder: release, init, ship and update.
#include <iostream>

#include "classroom/autograder/bundle.hpp"
#include "classroom/release/apply.hpp"
#include "classroom/release/shipped.hpp"
#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

void write(const Release& release, const fs::path& folder) {
  for (const std::string& note : apply_release(release, folder)) std::cout << note << '\n';
  Words ids;
  for (const fs::path& lab : lab_folders(folder)) ids.push_back(lab_id(lab));
  std::cout << folder.string() << " holds release " << release.manifest.version << ", with "
            << joined(ids, ", ") << ".\n";
}

// Students get the whole folder.
void require_no_secrets(const fs::path& folder) {
  std::error_code missing;
  for (fs::recursive_directory_iterator entry(folder, missing), end; entry != end; ++entry) {
    const std::string name = entry->path().filename();
    if (name == bundle_mark || (name == "solution" && fs::exists(entry->path() / "../lab.toml"))) {
      throw Fault(entry->path().parent_path().string() +
                  " holds a solution or an autograder's bundle. Choose another folder.");
    }
    if (name == ".git" || name == "build") entry.disable_recursion_pending();
  }
}

// A student's folder must keep its work, and so cannot be told from one that is yet to be
// published.
void name_the_work_in(const fs::path& folder) {
  const Manifest manifest = read_manifest(folder).value();
  Words edited;
  for (const auto& [path, hash] : manifest.hashes) {
    const auto pristine = pristine_path(path);
    if (pristine && read_file(folder / path) != read_file(folder / *pristine))
      edited.push_back(path);
  }
  if (edited.empty()) return;
  std::cout << "DO NOT PUBLISH this folder: it holds someone's work, which was kept.\n  "
            << joined(edited, "\n  ") << "\nFor a clean copy, release into a new folder.\n";
}

// The labs that came with the tools, without anyone's course file.
Release stock_release() {
  return release_of(shipped_course({}, lab_folders(tools_folder()), Starters::as_released));
}

void write_bundles(const Options& options) {
  const Course& course = options.course();
  const std::vector<fs::path> labs = options.folders();
  std::map<fs::path, Tree> bundles;  // all are made before any is written
  for (const fs::path& lab : labs) {
    const fs::path folder =
        labs.size() == 1 ? fs::path(options.out) : options.out / fs::path(lab_id(lab));
    bundles[folder] = bundle_for(options.audience, course, lab, options.image);
    require_room_for_bundle(folder, bundles[folder]);
    if (course.lab(lab).clock == Clock::wall) {
      std::cerr << "parlabs: " << lab_id(lab)
                << " is on the wall clock. An autograder with too few cores will not grade it.\n";
    }
  }
  for (const auto& [folder, bundle] : bundles) {
    write_bundle(folder, bundle);
    std::cout << (folder / "README.md").string() << " says what to upload.\n";
  }
}

}  // namespace

int release_command(const Options& options) {
  if (options.labs.empty() && !options.all) {
    throw Fault("name a lab, as in `./parlabs release lab03 --out DIR`, or give --all");
  }
  if (options.audience != "students") {
    write_bundles(options);
  } else {
    require_no_secrets(options.out);
    write(release_of(shipped_course(options.course(), options.folders(), Starters::as_they_are)),
          options.out);
    name_the_work_in(options.out);
  }
  return 0;
}

int ship_command(const Options& options) {
  write(stock_release(), options.out);
  return 0;
}

int init_command(const Options& options) {
  write(stock_release(), options.out);
  // The new folder can then do without a build of its own.
  if (is_installed()) {
    put_file(fs::path(options.out) / ".parlabs/installed", own_program().string() + '\n');
  }
  return 0;
}

int update_command(const Options& options) {
  if (Options::outside_a_course() || !read_manifest(course_folder())) {
    throw Fault(
        "run this in a course folder that came from a release. A checkout is updated with git.");
  }
  write(read_release(options.from), course_folder());
  return 0;
}

}  // namespace parlabs
