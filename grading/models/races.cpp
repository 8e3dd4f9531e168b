#include "models/races.hpp"

#include <string>
#include <utility>

#include "models/open_schedules.hpp"
#include "models/team.hpp"
#include "racewatch/settings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

// At -O0 every access stays on its line, and the compiler drops none. -rdynamic names the globals.
// Linking with -fsanitize=thread would start the sanitizer ahead of racewatch/layout.cpp.
// libomp's default lock is a queue: with more threads than cores, all spin until the next has one.
Stage race_stage() {
  const std::string archer = required_tool("archer", "libomp-dev");
  const fs::path libomp = required_tool("libomp", "libomp-dev");
  Words link_flags = {"-no-pie", "-rdynamic", "-Wl,--no-as-needed",
                      "-ltsan",  libomp,      "-Wl,-rpath," + libomp.parent_path().string()};
  // See racewatch/strands.cpp.
  link_flags.push_back(
      wrapping({"omp_get_thread_num", "omp_get_ancestor_thread_num", "GOMP_task_reduction_remap",
                "pthread_self", "pthread_getspecific"}));
  return {{.student_flags = {"-fopenmp", "-O0", "-fsanitize=thread", "-fno-inline-atomics",
                             "-U_FORTIFY_SOURCE", "-include",
                             tools_folder() / "common" / "racewatch" / "own_strings.h"},
           .runtimes = {"gomp_entry_points", "racewatch", "racewatch_model", "portable_threads"},
           .link_flags = link_flags,
           .rewrite = with_open_schedules_marked},
          launch_with({"OMP_TOOL_LIBRARIES=" + archer, "OMP_SCHEDULE=dynamic", "KMP_BLOCKTIME=0",
                       "KMP_AFFINITY=disabled", "KMP_WARNINGS=0", "KMP_LOCK_KIND=tas",
                       std::string(racewatch::draws_left)})};
}

Stage optimised(Stage races) {
  races.recipe.student_flags.emplace_back("-O1");  // the last level counts
  return races;
}

Stage second_run_of(Stage races) {
  return with_variable(std::move(races), std::string(racewatch::second_run) + "=1");
}

}  // namespace parlabs
