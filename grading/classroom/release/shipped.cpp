#include "classroom/release/shipped.hpp"

#include <algorithm>

#include "classroom/release/manifest.hpp"
#include "classroom/release/unsolved.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/patterns.hpp"
#include "process/strings.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr const char* own_folder = "grading/classroom/release";
constexpr std::string_view lab_prefix = "LAB/";

Words allowed_patterns() {
  Words lines = split(read_whole(tools_folder() / own_folder / "shipped.txt"), '\n');
  std::erase_if(lines, [](const std::string& line) { return line.empty() || line[0] == '#'; });
  return lines;
}

// Whether some pattern begins with this folder: a checkout may hold anything beside the tools.
bool leads_to(const Words& patterns, const std::string& folder) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return pattern.starts_with(folder + "/"); });
}

Tree lab_files(const fs::path& folder) {
  Words patterns;
  for (const std::string& pattern : allowed_patterns()) {
    if (pattern.starts_with(lab_prefix)) patterns.push_back(pattern.substr(lab_prefix.size()));
  }
  Tree tree;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (is_lab_header(name) || matches_any(name, patterns, FNM_PERIOD)) {
      tree[name] = read_whole(entry);
    }
  }
  return tree;
}

// The lab would work in the checkout, and fail in every student's copy.
void require_its_includes(const fs::path& folder, const Tree& files) {
  if (const auto stray = stray_include(folder, files)) {
    throw Fault((folder / stray->in).string() + " includes " + stray->of +
                ", which a release does not take. Make it a .hpp in the lab's own folder.");
  }
}

Tree starters_in(const Lab& lab, const fs::path& folder) {
  Tree tree;
  for (const Part& part : lab.parts) tree[part.source] = read_whole(folder / part.source);
  if (!lab.questions.empty()) tree[answers_file] = read_whole(folder / answers_file);
  return tree;
}

// A starter that came in a release was checked when that was made.
Tree checked_starters(const Lab& lab, Starters starters) {
  const fs::path pristine = pristine_folder(lab.folder);
  if (fs::is_directory(pristine)) {
    Tree released = starters_in(lab, pristine);
    if (starters == Starters::as_released || starters_in(lab, lab.folder / "starter") == released) {
      return released;
    }
  }
  Tree present = starters_in(lab, lab.folder / "starter");
  require_unsolved(lab);
  return present;
}

}  // namespace

Tree shipped_tools() {
  const Words patterns = allowed_patterns();
  const Words never = {"solution", "tests", "bench", "build*", "Testing", "CMakeFiles"};
  const fs::path root = tools_folder();
  Tree tree;
  for (fs::recursive_directory_iterator entry(root), end; entry != end; ++entry) {
    const std::string path = entry->path().lexically_relative(root);
    const std::string name = entry->path().filename();
    if (entry->is_directory()) {
      const bool wanted = entry.depth() == 0 ? leads_to(patterns, name) : name[0] != '.';
      if (!wanted || matches_any(name, never)) entry.disable_recursion_pending();
    } else if (matches_any(path, patterns) && (entry.depth() == 0 || name[0] != '.') &&
               !name.ends_with('~')) {
      tree[path] = read_whole(*entry);
    }
  }
  return tree;
}

Tree shipped_lab(const Course& course, const fs::path& folder, Starters starters) {
  const Lab lab = load_lab(folder);  // with its dropped parts, which the handout still names
  Tree files = lab_files(folder);
  require_its_includes(folder, files);
  for (const Part& part : lab.parts) {
    if (!files.contains(part.source)) continue;
    throw Fault((folder / part.source).string() +
                " is named like a file of starter/, and would be released. Move it away.");
  }
  add_tree(files, "starter", checked_starters(lab, starters));
  if (const std::string assigned = course.assigned_text(folder); !assigned.empty()) {
    files[assigned_file] = "# Your instructor's changes to lab.toml.\n" + assigned;
  }
  Tree tree;
  add_tree(tree, "labs" / folder.filename(), files);
  return tree;
}

Tree shipped_course(const Course& course, const std::vector<fs::path>& labs, Starters starters) {
  Tree tree = shipped_tools();
  for (const fs::path& lab : labs) tree.merge(shipped_lab(course, lab, starters));
  tree["README.md"] = filled(read_whole(tools_folder() / own_folder / "student_readme.txt"),
                             {{"LAB", labs.empty() ? "lab01" : lab_id(labs.front())}});
  return tree;
}

}  // namespace parlabs
