// OpenMP: output on libgomp, races under ThreadSanitizer and Archer, time on either clock.
#include <string>

#include "models/counters.hpp"
#include "models/model.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// OMP_NUM_THREADS is for the initialisers of global variables; each call then sets its own number.
auto launch_with(const Words& settings) {
  return [settings](const Launch& launch) {
    Command command{{launch.program}, settings};
    command.environment.push_back("OMP_NUM_THREADS=" + std::to_string(launch.workers));
    return command;
  };
}

// Waiting threads sleep, so that a deadlock shows as idleness and waiting uses no CPU time.
Stage checked_stage() {
  return {with_memory_checks({.student_flags = {"-fopenmp"},
                              .runtimes = {"libgomp_model"},
                              .link_flags = {"-fopenmp"}}),
          launch_with({"OMP_WAIT_POLICY=passive"})};
}

// At -O0 every access stays on its line, and the compiler drops none. -rdynamic names the globals.
Stage race_stage() {
  const std::string archer = required_tool("archer", "libomp-dev");
  const fs::path libomp = required_tool("libomp", "libomp-dev");
  return {{.student_flags = {"-fopenmp", "-O0", "-fsanitize=thread", "-fno-inline-atomics",
                             "-U_FORTIFY_SOURCE"},
           .runtimes = {"gomp_entry_points", "racewatch", "racewatch_model"},
           .link_flags = {"-fsanitize=thread", "-no-pie", "-rdynamic", "-Wl,--no-as-needed", libomp,
                          "-Wl,-rpath," + libomp.parent_path().string()}},
          launch_with({"OMP_TOOL_LIBRARIES=" + archer, "OMP_SCHEDULE=dynamic", "KMP_BLOCKTIME=0",
                       "KMP_AFFINITY=disabled", "KMP_WARNINGS=0"})};
}

Stage clock_stage() {
  const Recipe recipe{
      .student_flags = {"-fopenmp", "-fno-inline-atomics", "-U_FORTIFY_SOURCE", "-include",
                        tools_folder() / "common" / "ompclock" / "redirects.h"},
      .runtimes = {"gomp_entry_points", "ompclock", "ompclock_model"},
      .link_flags = {required_tool("boost_context", "libboost-context-dev"), "-no-pie"}};
  return {with_counters(recipe), launch_with({})};
}

// One worker is judged by CPU time, so threads that it starts anyway must not spin.
Stage wall_stage() {
  return {{.student_flags = {"-fopenmp", "-O2"},
           .runtimes = {"wallclock_openmp"},
           .link_flags = {"-fopenmp", "-no-pie"}},
          [](const Launch& launch) {
            return launch_with(launch.workers == 1 ? Words{"OMP_WAIT_POLICY=passive"}
                                                   : Words{})(launch);
          },
          wall_limits};
}

}  // namespace

Model openmp_model() {
  return {.checked = checked_stage(),
          .races = stage_or_fault(race_stage),
          .clock = stage_or_fault(clock_stage),
          .wall = wall_stage(),
          .clock_note =
              "OpenMP times come from a model with one virtual core a thread (docs/openmp.md)",
          .bans = {{{"GOMP_*", "ompclock_*", "ompt_*", "__atomic_*"},
                    "That belongs to the OpenMP run time.",
                    true}},
          .clock_bans = {{{"pthread_create", "thrd_create", "std::thread::_M_start_thread*"},
                          "Virtual speedup needs OpenMP: the clock cannot follow the threads of "
                          "std::thread, std::async or pthread_create."}},
          .tools = {{"libomp", joined(tool_words("libomp"), "")}}};
}

}  // namespace parlabs
