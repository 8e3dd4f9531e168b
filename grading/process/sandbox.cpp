#include "process/sandbox.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "process/fault.hpp"
#include "process/guest.hpp"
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
  append(paths, sandbox.tools);
  append(paths, sandbox.readable);
  std::erase_if(paths, [](const fs::path& path) { return !fs::exists(path); });
  return paths;
}

// Landlock's interface, which is newer than the kernel headers of the oldest supported system.
namespace landlock {

constexpr long create_ruleset = 444;
constexpr long add_rule = 445;
constexpr long restrict_self = 446;
constexpr int ask_version = 1;
constexpr int rule_for_path = 1;

constexpr std::uint64_t execute = 1 << 0;
constexpr std::uint64_t write_file = 1 << 1;
constexpr std::uint64_t read_file = 1 << 2;
constexpr std::uint64_t read_folder = 1 << 3;
constexpr std::uint64_t make_devices = 1 << 6 | 1 << 11;
constexpr std::uint64_t truncate = 1 << 14;  // from version 3
constexpr std::uint64_t all_rights = 2 * truncate - 1;
constexpr std::uint64_t signal_and_socket_scopes = 0b11;  // from version 6

struct Ruleset {
  std::uint64_t file_rights = 0;
  std::uint64_t network_rights = 0;
  std::uint64_t scopes = 0;
};

struct [[gnu::packed]] PathRule {
  std::uint64_t rights;
  std::int32_t descriptor;
};

void allow(int ruleset, const fs::path& path, std::uint64_t rights) {
  constexpr std::uint64_t on_files = execute | read_file | write_file | truncate;
  const PathRule rule{fs::is_directory(path) ? rights : rights & on_files,
                      open(path.c_str(), O_PATH | O_CLOEXEC)};
  syscall(add_rule, ruleset, rule_for_path, &rule, 0);
  close(rule.descriptor);
}

}  // namespace landlock
}  // namespace

fs::path scratch_parent(const std::optional<Sandbox>& sandbox) {
  const fs::path usual = fs::absolute(fs::temp_directory_path());
  return sandbox && sandbox->as_guest && barrier_to_guests(usual) ? "/tmp" : usual;
}

std::vector<std::string> bubblewrap_words(const Sandbox& sandbox, const fs::path& folder,
                                          int filter) {
  std::vector<std::string> words = {"bwrap", "--unshare-all", "--die-with-parent"};
  append(words, {"--cap-drop", "ALL", "--seccomp", std::to_string(filter)});
  append(words, {"--proc", "/proc", "--dev", "/dev"});
  for (const fs::path& path : readable_paths(sandbox)) append(words, {"--ro-bind", path, path});
  append(words, {"--bind", folder, folder, "--chdir", folder});
  for (const char* mount : {"/", "/proc", "/dev"}) append(words, {"--remount-ro", mount});
  words.emplace_back("--");
  return words;
}

LandlockRules::LandlockRules(const Sandbox& sandbox, const fs::path& folder) {
  using namespace landlock;
  const long version = syscall(create_ruleset, nullptr, 0, ask_version);
  // Before version 3, a confined process could still empty any file of the user's.
  if (version < 3) throw Fault("this kernel has no Landlock of version 3 or later");
  const Ruleset ruleset{all_rights, 0, version >= 6 ? signal_and_socket_scopes : 0};
  descriptor_ = static_cast<int>(syscall(create_ruleset, &ruleset, sizeof(ruleset), 0));
  if (descriptor_ < 0) throw Fault("Landlock refused the rules");
  std::vector<fs::path> readable = readable_paths(sandbox);
  append(readable, {"/proc", "/dev/urandom"});
  for (const fs::path& path : readable) {
    allow(descriptor_, path, execute | landlock::read_file | read_folder);
  }
  for (const fs::path& path : {folder, fs::path("/dev/null"), fs::path("/dev/zero")}) {
    allow(descriptor_, path, all_rights & ~make_devices);
  }
}

LandlockRules::~LandlockRules() {
  close(descriptor_);
}

bool LandlockRules::enter() const {
  return syscall(landlock::restrict_self, descriptor_, 0) == 0;
}

bool is_visible(const Sandbox& sandbox, const fs::path& file) {
  if (sandbox.layer == Sandbox::Layer::user) return true;
  const fs::path real = fs::weakly_canonical(fs::absolute(file));
  return std::ranges::any_of(readable_paths(sandbox), [&](const fs::path& path) {
    return *real.lexically_relative(fs::canonical(path)).begin() != "..";
  });
}

void require_within_reach(const Sandbox& sandbox, const fs::path& tool) {
  if (!is_visible(sandbox, tool)) {
    throw Fault(tool.string() + " cannot run in the sandbox, which shows /usr, /opt and the " +
                "folders in PARLABS_PREFIXES. Name its installation's folder there.");
  }
  if (const auto barrier = sandbox.as_guest ? barrier_to_guests(tool) : std::nullopt) {
    throw Fault(tool.string() + " is closed to other users. Install it under /opt, or run: " +
                "chmod o+rx " + shell_quoted(*barrier));
  }
}

}  // namespace parlabs
