#include "process/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace parlabs {
namespace {

std::atomic<int> received{0};

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int number) { received = number; });
  }
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{received};
}

}  // namespace parlabs
