// A user id that root lends to one command, and takes back with all that the command left.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "process/process.hpp"

namespace parlabs {

// Nothing else on the machine has the id: no account, no process, and no other grader's guest.
class Guest {
 public:
  // Hands `folder` over. Throws Fault if this process has not the power to.
  explicit Guest(fs::path folder);
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  ~Guest();  // only once its processes are gone

  // For the child, after fork.
  bool enter() const;

  // What it has made in the folders where anyone may write.
  std::vector<fs::path> strays() const;

 private:
  fs::path folder_;
  int lock_ = -1;
  uid_t id_ = 0;
};

// The first folder on the way to `path`, or the path itself, that is closed to other users.
std::optional<fs::path> barrier_to_guests(const fs::path& path);

// Inside a guest's folder, the copy of /a/b is at <this>/a/b.
inline constexpr const char* copies_folder = ".copies";

// Copies into `folder` those of the sandbox's readable files that the command names and a guest
// cannot reach, and returns the command with the copies' names.
Command with_copies(Command command, const fs::path& folder);

}  // namespace parlabs
