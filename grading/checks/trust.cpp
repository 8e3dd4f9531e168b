#include "checks/trust.hpp"

#include <unistd.h>

#include <set>

#include "course/course.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/process.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

using Paths = std::vector<fs::path>;

// A lab without its solution is what every student has.
Paths secrets_of_course(const fs::path& lab) {
  Paths secrets;
  if (fs::exists(lab / "solution")) secrets.push_back(lab);
  const fs::path labs = lab.parent_path();
  if (labs.filename() != "labs") return secrets;
  for (const fs::directory_entry& other : fs::directory_iterator(labs)) {
    if (other != lab && fs::exists(other.path() / "solution")) secrets.push_back(other);
  }
  if (!secrets.empty()) secrets.push_back(labs.parent_path() / ".git");
  secrets.push_back(labs.parent_path() / course_file);
  return secrets;
}

// Prints the number of each secret that it can open. Where only its mode guards one, the right to
// pass through it or to write to it is too much as well.
constexpr const char* probe = R"(
  true <"$1" || exit
  shift
  number=0
  while [ $# -gt 0 ]; do
    if true <"$2" || { [ "$1" = visible ] && { [ -w "$2" ] || [ -d "$2" -a -x "$2" ]; }; }; then
      echo $number
    fi 2>/dev/null
    number=$((number + 1))
    shift 2
  done)";

// One short line for each path, since a report wraps long ones.
std::string remedy_for(const Paths& exposed, const Sandbox& sandbox) {
  std::set<std::string> steps;
  for (const fs::path& path : exposed) {
    const bool is_a_lab = path.parent_path().filename() == "labs" && fs::exists(path / "solution");
    const std::string quoted = shell_quoted(is_a_lab ? path.parent_path() : path);
    // Closing a folder such as /tmp would break the machine.
    const bool is_common =
        (fs::status(path).permissions() & fs::perms::sticky_bit) != fs::perms::none;
    steps.insert(sandbox.as_guest && !is_common
                     ? "chmod o-rwx " + quoted
                     : "move what is in " + quoted + " to a private folder");
  }
  return "the code could read what must stay secret. To mend that:\n" +
         joined({steps.begin(), steps.end()}, "\n");
}

// Empty if the sandbox holds.
std::string objection_to(const Sandbox& sandbox, const Paths& secrets) {
  const ScratchFolder folder(scratch_parent(sandbox));
  Command command{
      {"/bin/sh", "-c", probe, "probe", tools_folder() / "common/driver/calls.hpp"}, {}, sandbox};
  for (const fs::path& secret : secrets) {
    append(command.words, {is_visible(sandbox, secret) ? "visible" : "hidden", secret});
  }
  try {
    require_within_reach(sandbox, required_tool("cxx", "g++"));
    for (const fs::path& tools : sandbox.tools) require_within_reach(sandbox, tools);
    if (!run_process(command, folder.path(), folder / "log", {}).ok()) {
      return "the probe failed: " + trimmed(read_file(folder / "log", 300));
    }
  } catch (const Fault& fault) {
    return fault.what();
  }
  Paths exposed;
  for (const std::string& line : split(read_file(folder / "log"), '\n')) {
    if (line.empty() || line.find_first_not_of("0123456789") != std::string::npos) continue;
    exposed.push_back(secrets.at(std::stoul(line)));
  }
  return exposed.empty() ? "" : remedy_for(exposed, sandbox);
}

// The forms of a layer, the strongest first.
std::vector<Sandbox> forms_of(const std::string& name) {
  Sandbox sandbox{Sandbox::Layer::bubblewrap, {tools_folder() / "common", library_folder()}};
  for (const std::string& prefix : tool_words("prefixes")) {
    if (fs::exists(prefix)) sandbox.tools.emplace_back(prefix);
  }
  if (name == "bubblewrap") return {sandbox};
  if (name != "landlock" && name != "user") throw Fault("there is no sandbox named " + name);
  sandbox.layer = name == "user" ? Sandbox::Layer::user : Sandbox::Layer::landlock;
  Sandbox as_guest = sandbox;
  as_guest.as_guest = true;
  if (name == "user") return {as_guest};
  return geteuid() == 0 ? std::vector{as_guest, sandbox} : std::vector{sandbox};
}

}  // namespace

Sandbox sandbox_for(const fs::path& lab, const fs::path& work, const Paths& secrets) {
  Paths all = secrets_of_course(fs::canonical(lab));
  append(all, {cache_folder(), work});
  append(all, secrets);
  std::erase_if(all, [](const fs::path& path) { return !fs::exists(path); });
  for (fs::path& path : all) path = fs::canonical(path);

  std::string objections;
  for (const std::string& name : tool_words("sandboxes")) {
    std::string objection;
    for (const Sandbox& sandbox : forms_of(name)) {
      objection = objection_to(sandbox, all);
      if (objection.empty()) return sandbox;
    }
    objections += text("\n", name, ": ", objection);
  }
  throw Fault("someone else's code runs only in a sandbox, and none works here." + objections +
              "\nTo grade your own code, put it in the lab's starter/ folder.");
}

}  // namespace parlabs
