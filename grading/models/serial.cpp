// One thread: output under the memory checks, time on its CPU clock against the lab's baseline.
#include "models/serial.hpp"

namespace parlabs {
namespace {

// What every processor of the family has: SSE2 or NEON, with vectors of 16 bytes.
#ifdef __x86_64__
constexpr const char* instruction_set = "-march=x86-64";
#else
constexpr const char* instruction_set = "-march=armv8-a";
#endif

// The baseline is in the driver, and stays scalar. A short loop that happens to straddle two lines
// of code can take twice as long, so loops are aligned. Only some families can fuse a product
// with a sum, so none does.
Stage timed_stage() {
  return {{.flags = {instruction_set, "-O2", "-fno-tree-vectorize", "-falign-loops=64",
                     "-ffp-contract=off"},
           .student_flags = {"-O3", "-ftree-vectorize", "-fopenmp-simd",
                             "-fopt-info-vec-optimized-missed"},
           .runtimes = {"wallclock_serial"},
           .link_flags = {"-no-pie"}}};
}

// With -fopenmp-simd, g++ passes over all other directives without a word.
Model serial_model_for(bool is_whole_program) {
  return {
      .checked = {with_memory_checks(
          {.student_flags = is_whole_program ? Words{} : Words{"-fopenmp-simd"},
           .runtimes = {"serial_model"}})},
      .clock = timed_stage(),
      .clock_is_cpu_time = true,
      .has_views = false,
      .clock_note =
          "CPU times are real ones, against a baseline in the same run, so they "
          "depend on the hardware (docs/cpu-time.md)",
      .clock_bans = {{{"pthread_create", "thrd_create", "std::thread::_M_start_thread*", "fork",
                       "vfork", "clone", "posix_spawn*", "popen", "system", "syscall"},
                      "This part is timed on one thread, so all the work must be done there."}}};
}

}  // namespace

Model serial_model() {
  return serial_model_for(false);
}

Model serial_program_model() {
  return serial_model_for(true);
}

}  // namespace parlabs
