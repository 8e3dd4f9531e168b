#include "checks/endings.hpp"

#include <cstring>

#include "process/words.hpp"

namespace parlabs {

Finding finding_for_ending(const Exit& exit, const Limits& limits, bool among_ranks) {
  switch (exit.ending) {
    case Ending::stalled:
      return {Kind::timeout,
              text("stopped after ", limits.call_seconds, " s of CPU time on one input\n",
                   "A right answer needs a small part of that. Is there a loop that never ends, "
                   "or one with far more rounds or messages than it needs?")};
    case Ending::out_of_time:
      return {Kind::timeout, text("stopped after ", limits.cpu_seconds, " s of CPU time in all\n",
                                  "A right answer needs a small part of that.")};
    case Ending::slow_start:
      return {Kind::timeout,
              text("stopped after ", limits.start_seconds, " s of CPU time before the first call")};
    case Ending::wrote_too_much:
      return {Kind::limit, text("stopped at the limit of ", limits.disk_bytes >> 20,
                                " MB in files\nThe lab needs no file.")};
    case Ending::idle:
      if (among_ranks) {
        return {Kind::timeout,
                text("stopped after ", limits.idle_seconds, " s in which no rank was working\n",
                     "A rank waits outside MPI: in a long sleep, for input, or for a thread.")};
      }
      return {Kind::deadlock,
              text("stopped after ", limits.idle_seconds, " s in which every thread was waiting\n",
                   "Look for a barrier that only some threads reach, a lock that is never "
                   "released, or a long sleep.")};
    case Ending::out_of_memory:
      return {Kind::limit, text("stopped at the limit of ", limits.memory_bytes >> 20,
                                " MB of memory\nDoes something grow in a loop that never ends?")};
    case Ending::printed_too_much:
      return {Kind::limit, text("stopped after printing ", limits.printed_bytes >> 20,
                                " MB\nIs there a print in a loop that never ends?")};
    case Ending::too_many:
      return {Kind::limit,
              text("stopped at the limit of ", limits.threads, " threads and processes")};
    case Ending::signalled:
      return {Kind::crash, text("ended by signal ", exit.code, ", ", strsignal(exit.code))};
    case Ending::exited:
      break;
  }
  return {Kind::crash, text("the program ended with status ", exit.code,
                            " before the function returned\n"
                            "Only what a function returns is graded.")};
}

bool ends_a_run(Kind kind) {
  return kind == Kind::crash || kind == Kind::timeout || kind == Kind::limit ||
         kind == Kind::deadlock || kind == Kind::unsupported;
}

bool is_about_safety(Kind kind) {
  switch (kind) {
    case Kind::race:
    case Kind::deadlock:
    case Kind::mismatch:
    case Kind::unfinished:
    case Kind::invalid_call:
    case Kind::out_of_bounds:
    case Kind::uninitialized:
    case Kind::undefined:
    case Kind::barrier_divergence:
      return true;
    default:
      return false;
  }
}

}  // namespace parlabs
