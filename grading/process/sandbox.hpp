// Confines a command that compiles or runs someone else's code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace parlabs {

namespace fs = std::filesystem;

// The command may read the system's programs and libraries, `tools` and `readable`, and write in
// its own folder. On the user layer it may also do what the files' modes allow to anyone.
struct Sandbox {
  enum class Layer { bubblewrap, landlock, user };

  Layer layer;
  std::vector<fs::path> readable{};  // files and folders of ours
  std::vector<fs::path> tools{};     // installed outside /usr and /opt
  bool as_guest = false;             // under a user id of its own; always, on the user layer
};

// Where to make the folder of a command that runs in this sandbox, or in none.
fs::path scratch_parent(const std::optional<Sandbox>& sandbox);

// What a command line is put behind, on the bubblewrap layer. `filter` is a descriptor from which
// to read the filter of system calls.
std::vector<std::string> bubblewrap_words(const Sandbox& sandbox, const fs::path& folder,
                                          int filter);

// The rules of the Landlock layer: prepared by the parent, and entered by the child after fork.
class LandlockRules {
 public:
  LandlockRules(const Sandbox& sandbox, const fs::path& folder);
  LandlockRules(const LandlockRules&) = delete;
  LandlockRules& operator=(const LandlockRules&) = delete;
  ~LandlockRules();

  bool enter() const;

 private:
  int descriptor_;
};

// Whether the layer leaves it to this file's mode if a command can read it.
bool is_visible(const Sandbox& sandbox, const fs::path& file);

// Throws Fault, saying how to mend it, if a command could not run this tool.
void require_within_reach(const Sandbox& sandbox, const fs::path& tool);

}  // namespace parlabs
