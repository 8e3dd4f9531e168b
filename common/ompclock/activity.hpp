// What the clock's threads did when: the layout of the trace that grading/views/ draws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace parlabs::ompclock {

enum class Activity : std::uint16_t {
  work,
  barrier,
  lock,
  serial,   // idle while one thread works
  no_task,  // idle in taskwait, or at a barrier among tasks
  overhead,
  no_core,  // ready, in a team that is larger than the machine
  no_team,  // idle while a smaller team works
};
inline constexpr std::size_t activities = 8;

// In nanoseconds of virtual time.
struct Stretch {
  std::int64_t start;
  std::int64_t end;
  std::uint32_t thread;
  Activity activity;
  std::uint16_t site;  // the first of the trace's sites is no place
};

inline constexpr std::uint32_t most_traced_threads = 256;

// The trace is a TraceHead and four texts, each an array of stretches:
// - the exact ones, from the start on and in each thread's order;
// - if they are too many to keep, all of the run in slices, each thread's activities side by side;
// - each activity's whole time at each site, as stretches from 0;
// - after a stop, the waits that had not ended.
// The second half of its sites has, for each barrier in the first, the work that came before it.
inline constexpr std::string_view trace_name = "openmp";

struct TraceHead {
  std::int64_t end;
  std::int64_t slice_length;
  std::uint32_t threads;  // those that are left out included
  std::uint32_t stopped;  // by a finding or a limit
};

}  // namespace parlabs::ompclock
