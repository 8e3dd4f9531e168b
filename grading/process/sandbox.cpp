#include "process/sandbox.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

// Of /etc, only what the loader and mpirun read: a grader may run as root.
std::vector<fs::path> readable_paths(const Sandbox& sandbox) {
  std::vector<fs::path> paths = {"/usr",
                                 "/opt",
                                 "/bin",
                                 "/lib",
                                 "/lib64",
                                 "/sys/devices/system",
                                 "/etc/alternatives",
                                 "/etc/ld.so.cache",
                                 "/etc/openmpi",
                                 "/etc/hosts",
                                 "/etc/nsswitch.conf",
                                 "/etc/passwd"};
  append(paths, sandbox.readable);
  std::erase_if(paths, [](const fs::path& path) { return !fs::exists(path); });
  return paths;
}

// Newer than the kernel headers of the oldest supported system.
struct RulesetAttributes {
  std::uint64_t file_rights = 0;
  std::uint64_t network_rights = 0;
  std::uint64_t scopes = 0;
};
constexpr std::uint64_t signal_and_socket_scopes = 0b11;  // from Landlock version 6
constexpr std::uint64_t truncate_right = 1 << 14;         // from version 3

void allow(int ruleset, const fs::path& path, std::uint64_t rights) {
  constexpr std::uint64_t on_files = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                     LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_right;
  const landlock_path_beneath_attr rule{fs::is_directory(path) ? rights : rights & on_files,
                                        open(path.c_str(), O_PATH | O_CLOEXEC)};
  syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

}  // namespace

std::vector<std::string> bubblewrap_words(const Sandbox& sandbox, const fs::path& folder) {
  std::vector<std::string> words = {"bwrap",      "--unshare-all", "--die-with-parent",
                                    "--cap-drop", "ALL",           "--proc",
                                    "/proc",      "--dev",         "/dev"};
  for (const fs::path& path : readable_paths(sandbox)) append(words, {"--ro-bind", path, path});
  append(words, {"--bind", folder, folder, "--chdir", folder, "--remount-ro", "/", "--remount-ro",
                 "/proc", "--"});
  return words;
}

LandlockRules::LandlockRules(const Sandbox& sandbox, const fs::path& folder) {
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  // Before version 3, a confined process could still empty any file of the user's.
  if (version < 3) throw Fault("this kernel has no Landlock of version 3 or later");
  constexpr std::uint64_t all = 2 * truncate_right - 1;
  constexpr std::uint64_t to_read =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
  constexpr std::uint64_t to_work =
      all & ~(LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK);
  const RulesetAttributes attributes{all, 0, version >= 6 ? signal_and_socket_scopes : 0};
  descriptor_ =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &attributes, sizeof(attributes), 0));
  if (descriptor_ < 0) throw Fault("Landlock refused the rules");
  for (const fs::path& path : readable_paths(sandbox)) allow(descriptor_, path, to_read);
  for (const char* path : {"/proc", "/dev/urandom"}) allow(descriptor_, path, to_read);
  for (const fs::path& path :
       {folder, fs::path("/dev/null"), fs::path("/dev/zero"), fs::path("/dev/shm")}) {
    allow(descriptor_, path, to_work);
  }
}

LandlockRules::~LandlockRules() {
  close(descriptor_);
}

bool LandlockRules::enter() const {
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_landlock_restrict_self, descriptor_, 0) == 0;
}

bool is_visible(const Sandbox& sandbox, const fs::path& file) {
  const fs::path real = fs::weakly_canonical(fs::absolute(file));
  return std::ranges::any_of(readable_paths(sandbox), [&](const fs::path& path) {
    return *real.lexically_relative(fs::canonical(path)).begin() != "..";
  });
}

}  // namespace parlabs
