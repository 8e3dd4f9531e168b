// Ctrl-C as an exception, so that every process is ended and every scratch folder removed.
#pragma once

namespace parlabs {

struct Interrupted {
  int signal;
};

// From now on SIGINT, SIGTERM and SIGHUP only make throw_if_interrupted() throw.
void catch_interrupts();

void throw_if_interrupted();

}  // namespace parlabs
