// What a command's processes and files take of the machine.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <set>
#include <vector>

#include "process/table.hpp"

namespace parlabs {

struct Usage {
  double cpu_seconds = 0;  // since the last look
  std::uint64_t memory_bytes = 0;
  std::size_t threads = 0;
  bool busy = false;
};

// Follows a session's leader and all that descends from it, in whichever session.
class Family {
 public:
  explicit Family(pid_t leader);

  std::vector<ProcessInfo> members();

  // `mapped_files` bytes of each process's shared memory are files that another limit counts.
  Usage look(std::uint64_t mapped_files);

 private:
  pid_t leader_;
  std::uint64_t started_;
  std::set<pid_t> elders_;  // older than the leader, and so never read again
  double cpu_seconds_ = 0;
};

// The space taken by these files and folders. What cannot be counted counts as endless.
std::uint64_t disk_use(const std::vector<std::filesystem::path>& paths);

// Whether files there take memory.
bool is_in_memory(const std::filesystem::path& folder);

}  // namespace parlabs
