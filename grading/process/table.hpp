// What /proc says about running processes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace parlabs {

struct ProcessInfo {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t session = 0;
  char state = '?';
  double cpu_seconds = 0;  // with that of the children that it has waited for
  std::uint64_t started = 0;
};

// Empty if it is gone.
std::optional<ProcessInfo> process_info(pid_t id);

std::vector<pid_t> all_processes();
std::vector<pid_t> threads_of(pid_t process);

// Whether the thread is running, or waiting for a CPU or a disk.
bool is_busy(pid_t process, pid_t thread);

// Resident memory that no disk backs, in bytes.
struct Memory {
  std::uint64_t own = 0;
  std::uint64_t shared = 0;
};
Memory memory_of(pid_t process);

// How many processes the kernel has killed for lack of memory, on the whole machine.
std::uint64_t out_of_memory_kills();

}  // namespace parlabs
