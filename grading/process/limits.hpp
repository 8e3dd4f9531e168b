// What a command may use. None of it is wall time, so a slow or busy machine fails nobody.
#pragma once

#include <cstddef>
#include <cstdint>

namespace parlabs {

// The defaults are those of one run of a part's cases. Each counts all of the command's processes
// together.
struct Limits {
  double cpu_seconds = 3;
  double idle_seconds = 3;  // with every thread asleep
  std::uint64_t memory_bytes = 224ULL << 20;
  std::uint64_t printed_bytes = 64ULL << 20;
  std::size_t threads = 1024;
  // These three apply as far as the command's Watch says.
  std::uint64_t disk_bytes = 128ULL << 20;
  double call_seconds = 1;    // of CPU time without progress
  double start_seconds = 10;  // of CPU time in the grader's own start-up, counted apart
};

// A run whose largest input passes this size gets more CPU time, in proportion.
inline constexpr double bytes_for_plain_limits = 6.5e6;

inline constexpr Limits compiler_limits{
    .cpu_seconds = 30, .idle_seconds = 10, .memory_bytes = 450ULL << 20};

// The kernel holds these between two looks at a command.
inline constexpr std::uint64_t largest_file = 256ULL << 20;
inline constexpr std::uint64_t stack_bytes = 8ULL << 20;  // so that `ulimit -s` changes no verdict

}  // namespace parlabs
