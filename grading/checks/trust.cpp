#include "checks/trust.hpp"

#include "checks/expect.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/process.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// Empty if the sandbox holds.
std::string objection_to(const Sandbox& sandbox, const fs::path& lab, const fs::path& work) {
  const ScratchFolder folder;
  const char* probe = R"(cat "$1" >/dev/null || exit
                         if cat "$2" || cat "$3" || ls "$4"; then exit 9; fi >/dev/null 2>&1)";
  const Command command{
      {"/bin/sh", "-c", probe, "probe", tools_folder() / "common/driver/calls.hpp",
       lab / "lab.toml", lab / "solution" / answers_file, fs::absolute(work)},
      {},
      sandbox};
  try {
    const Exit exit = run_process(command, folder.path(), folder / "log", {});
    if (exit.ok()) return "";
    if (exit.code == 9)
      return "the course or the work lies under /usr, /opt or /dev/shm, which stay readable";
    return "the probe failed: " + trimmed(read_file(folder / "log", 300));
  } catch (const Fault& fault) {
    return fault.what();
  }
}

}  // namespace

Sandbox sandbox_for(const fs::path& lab, const fs::path& work) {
  std::vector<fs::path> readable = {tools_folder() / "common", library_folder()};
  for (const fs::directory_entry& entry : fs::directory_iterator(lab)) {
    if (entry.path().extension() == ".hpp" || entry.path().extension() == ".cuh")
      readable.push_back(entry);
  }
  std::string objections;
  for (const std::string& name : tool_words("sandboxes")) {
    if (name != "bubblewrap" && name != "landlock")
      throw Fault("there is no sandbox named " + name);
    Sandbox sandbox{name == "landlock" ? Sandbox::Layer::landlock : Sandbox::Layer::bubblewrap,
                    readable};
    const std::string objection = objection_to(sandbox, lab, work);
    if (objection.empty()) return sandbox;
    objections += text("\n", name, ": ", objection);
  }
  throw Fault("someone else's code runs only in a sandbox, and none works here." + objections +
              "\nTo grade your own code, put it in the lab's starter/ folder.");
}

}  // namespace parlabs
