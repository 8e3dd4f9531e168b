// Confines a command that compiles or runs someone else's code.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parlabs {

namespace fs = std::filesystem;

// The command may read the system's programs and libraries and `readable`, and write only in its
// own folder.
struct Sandbox {
  enum class Layer { bubblewrap, landlock };

  Layer layer;
  std::vector<fs::path> readable{};
};

// What a command line is put behind, on the bubblewrap layer.
std::vector<std::string> bubblewrap_words(const Sandbox& sandbox, const fs::path& folder);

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

// Whether a command in the sandbox can read this file.
bool is_visible(const Sandbox& sandbox, const fs::path& file);

}  // namespace parlabs
