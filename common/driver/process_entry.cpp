// The entry of a whole program that is a process of its own. It is linked with --wrap=main and
// --wrap=exit.
#include <unistd.h>

#include "driver/dry_run.hpp"
#include "driver/exit_status.hpp"
#include "driver/record.hpp"
#include "driver/whole_program.hpp"

extern "C" parlabs::whole_program::Main __real_main;
extern "C" [[noreturn]] void __real_exit(int status);

namespace {

pid_t dry_process = 0;

void enter() {
  if (parlabs::whole_program::load().dry) {
    dry_process = getpid();
    parlabs::begin_dry_run();
  }
  parlabs::whole_program::begin();
}

[[gnu::used, gnu::section(".init_array.00060")]] void (*const entry)() = enter;

}  // namespace

extern "C" int __wrap_main() {
  parlabs::whole_program::run(__real_main);
}

// The race check ends the process with a status of its own.
extern "C" [[noreturn]] void __wrap_exit(int status) {
  if (getpid() == dry_process) parlabs::record::measure(parlabs::exit_status_measure, status);
  __real_exit(status);
}
