#include "process/guest.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "process/fault.hpp"
#include "process/table.hpp"

namespace parlabs {
namespace {

// Neither Debian nor systemd gives these out, and a container's 65,536 ids include them.
constexpr uid_t first_id = 60706;
constexpr uid_t last_id = 61183;
constexpr const char* lock_file = "/run/parlabs-guests.lock";  // one byte for each id

bool has_the_powers() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  constexpr unsigned needed = 1 << CAP_CHOWN | 1 << CAP_DAC_OVERRIDE | 1 << CAP_FOWNER |
                              1 << CAP_KILL | 1 << CAP_SETGID | 1 << CAP_SETUID;
  return syscall(SYS_capget, &header, sets.data()) == 0 && (sets[0].effective & needed) == needed;
}

uid_t owner_of(const fs::path& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? status.st_uid : 0;
}

std::vector<fs::path> in_shared_folders(uid_t owner) {
  std::vector<fs::path> found;
  for (const char* folder : {"/tmp", "/var/tmp", "/dev/shm", "/run/lock"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
      if (owner_of(entry) == owner) found.push_back(entry);
    }
  }
  return found;
}

// What a killed grader's guest left, or a stranger with that id owns, is not ours to remove.
bool is_in_use(uid_t id) {
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 4096> text{};
  getpwuid_r(id, &account, text.data(), text.size(), &found);
  const auto runs_under_it = [id](pid_t process) {
    return owner_of("/proc/" + std::to_string(process)) == id;
  };
  return found != nullptr || std::ranges::any_of(all_processes(), runs_under_it) ||
         !in_shared_folders(id).empty();
}

// The lock belongs to the descriptor, so it also holds against this process's other threads.
bool set_lock(int descriptor, uid_t id, short type) {
  struct flock byte {};
  byte.l_type = type;
  byte.l_start = id;
  byte.l_len = 1;
  return fcntl(descriptor, F_OFD_SETLK, &byte) == 0;
}

// 0 if there is none.
uid_t take_free_id(int lock) {
  for (uid_t id = first_id; id <= last_id; ++id) {
    if (!set_lock(lock, id, F_WRLCK)) continue;
    if (!is_in_use(id)) return id;
    set_lock(lock, id, F_UNLCK);
  }
  return 0;
}

bool hand_over(const fs::path& folder, uid_t id) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    // A job's earlier command could have linked a file from elsewhere into the folder.
    if (entry.is_symlink() || (!entry.is_directory() && entry.hard_link_count() > 1)) continue;
    if (lchown(entry.path().c_str(), id, id) != 0) return false;
  }
  return lchown(folder.c_str(), id, id) == 0;
}

}  // namespace

Guest::Guest(fs::path folder) : folder_(std::move(folder)) {
  if (!has_the_powers()) throw Fault("only root can run a job as another user");
  lock_ = open(lock_file, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (lock_ < 0) throw Fault(std::string("cannot open ") + lock_file + ": " + std::strerror(errno));
  id_ = take_free_id(lock_);
  if (id_ != 0 && hand_over(folder_, id_)) return;
  close(lock_);
  throw Fault("none of the user ids " + std::to_string(first_id) + " to " +
              std::to_string(last_id) + " can be used here");
}

Guest::~Guest() {
  // The folder is closed again before the id goes to anyone else.
  if (lchown(folder_.c_str(), geteuid(), getegid()) == 0) chmod(folder_.c_str(), S_IRWXU);
  std::error_code ignored;
  for (const fs::path& stray : strays()) fs::remove_all(stray, ignored);
  close(lock_);
}

// Raw calls, since the C library's would signal threads that the child does not have.
bool Guest::enter() const {
  return syscall(SYS_setgroups, 0, nullptr) == 0 && syscall(SYS_setresgid, id_, id_, id_) == 0 &&
         syscall(SYS_setresuid, id_, id_, id_) == 0;
}

std::vector<fs::path> Guest::strays() const {
  std::vector<fs::path> found = in_shared_folders(id_);
  std::error_code gone;
  std::erase_if(found, [&](const fs::path& path) {
    return fs::equivalent(path, folder_, gone) && !fs::is_symlink(path, gone);
  });
  return found;
}

std::optional<fs::path> barrier_to_guests(const fs::path& path) {
  // As it is named and as it really lies, since links lead through both.
  for (const fs::path& whole : {fs::absolute(path), fs::weakly_canonical(fs::absolute(path))}) {
    fs::path way;
    for (const fs::path& step : whole) {
      way /= step;
      const fs::file_status status = fs::status(way);
      const fs::perms needed =
          fs::is_directory(status) ? fs::perms::others_exec : fs::perms::others_read;
      if ((status.permissions() & needed) == fs::perms::none) return way;
    }
  }
  return std::nullopt;
}

Command with_copies(Command command, const fs::path& folder) {
  const std::string copies = folder / copies_folder;
  // A path runs to the end of its word or, in a variable, to the next colon.
  const auto redirect = [&](std::string& word, const char* end) {
    for (const fs::path& readable : command.sandbox->readable) {
      const std::size_t at = word.find(readable.string());
      if (at == std::string::npos) continue;
      const std::size_t stop = word.find_first_of(end, at + readable.string().size());
      const fs::path named = word.substr(at, stop - at);
      if (!fs::exists(named) || !barrier_to_guests(named)) continue;
      const fs::path copy = copies + named.string();
      fs::create_directories(copy.parent_path());
      if (!fs::exists(copy)) fs::copy(named, copy, fs::copy_options::recursive);
      word.insert(at, copies);
      return;
    }
  };
  for (std::string& word : command.words) redirect(word, "");
  for (std::string& setting : command.environment) redirect(setting, ":");
  return command;
}

}  // namespace parlabs
