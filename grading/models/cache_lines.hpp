// The two models of cache lines, for OpenMP's clock and for one thread; see common/ompclock/lines.
#pragma once

#include "models/model.hpp"
#include "process/strings.hpp"

namespace parlabs {

inline const Words access_hooks = {"-fsanitize=thread", "-Wno-tsan",
                                   "--param=tsan-instrument-func-entry-exit=0"};

// ThreadSanitizer's hooks take the place of the clock's own, which miss the write of `x++`. They
// need no run time but ours. Every store of the source stays in its loop.
inline Stage with_cache_lines(Stage clock) {
  append(clock.recipe.student_flags, {"-fno-sanitize=kernel-address", "-fno-tree-loop-im"});
  append(clock.recipe.student_flags, access_hooks);
  append(clock.recipe.runtimes, {"ompclock_lines"});
  append(clock.recipe.link_flags, {wrapping({"main"})});
  return clock;
}

// A serial part's bytes to and from memory take the place of its CPU time. The accesses are made in
// the order of the source: nothing is vectorised, and no loop becomes a call of the library.
inline void count_memory_traffic(Model& serial) {
  Words flags = {"-O1", "-fno-builtin", "-U_FORTIFY_SOURCE", "-fno-tree-vectorize"};
  append(flags, access_hooks);
  serial.clock =
      Stage{{.student_flags = flags,
             .runtimes = {"memory_traffic", "readwatch"},
             .link_flags = {"-no-pie", wrapping({"main", "memcpy", "memmove", "memset"})}}};
  serial.clock_is_cpu_time = false;
  serial.clock_note = "Memory traffic comes from a model of one cache (docs/cache-lines.md)";
}

}  // namespace parlabs
