// Runs one command, and turns what it throws into a message and an exit status.
#include <csignal>
#include <cstdio>
#include <exception>

#include "cli/commands.hpp"
#include "process/interrupt.hpp"

int main(int argc, char** argv) {
  parlabs::catch_interrupts();
  std::signal(SIGCHLD, SIG_DFL);  // a parent that ignores it would hide the children's statuses
  try {
    return parlabs::run_command_line(argc, argv);
  } catch (const parlabs::Interrupted& interrupt) {
    std::signal(interrupt.signal, SIG_DFL);
    std::raise(interrupt.signal);
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "parlabs: %s\n", fault.what());
  }
  return parlabs::usage_status;
}
