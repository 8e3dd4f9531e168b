#include "classroom/release/scaffold.hpp"

#include <algorithm>

#include "classroom/release/tree.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr int first_own_number = 40;  // clear of the stock labs
constexpr std::string_view file_mark = "=== ";

bool is_numbered(const std::string& name) {
  const std::string id = lab_id(name);
  return id.starts_with("lab") && id.size() >= 5 &&
         id.find_first_not_of("0123456789", 3) == std::string::npos;
}

std::string folder_name(const std::string& name, const std::vector<fs::path>& labs) {
  if (name.empty() || name.size() > 60 || name[0] == '-' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw Fault("a lab's name has up to 60 of a to z, digits, - and _, as in: parlabs new scan");
  }
  if (is_numbered(name)) {
    if (const auto taken = lab_named(labs, lab_id(name))) {
      throw Fault(lab_id(name) + " is taken, by " + taken->string());
    }
    return name;
  }
  int number = first_own_number;
  while (lab_named(labs, text(number))) ++number;
  return text("lab", number, "-", name);
}

// scaffold.txt holds the files one after another, each behind a line with its path.
Tree scaffold_files(const std::string& name) {
  const std::string all =
      filled(read_whole(tools_folder() / "grading/classroom/release/scaffold.txt"),
             {{"LAB", lab_id(name)}, {"NAME", name}});
  Tree tree;
  std::string path;
  for (const std::string& line : split(all, '\n')) {
    if (line.starts_with(file_mark)) {
      path = line.substr(file_mark.size());
    } else {
      tree[path] += line + '\n';
    }
  }
  return tree;
}

}  // namespace

fs::path scaffold_lab(const Course& course, const fs::path& name) {
  const fs::path typed = name.has_filename() ? name : name.parent_path();
  const fs::path parent =
      typed.has_parent_path() ? fs::absolute(typed.parent_path()) : course.folder() / "labs";
  std::vector<fs::path> taken = course.lab_folders();
  std::error_code missing;
  for (const fs::directory_entry& sibling : fs::directory_iterator(parent, missing)) {
    taken.push_back(sibling);
  }
  fs::path folder = (parent / folder_name(typed.filename(), taken)).lexically_normal();
  put_tree(folder, scaffold_files(folder.filename()));
  return folder;
}

}  // namespace parlabs
