#include "racewatch/reports.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <string_view>

#include "driver/record.hpp"

// ThreadSanitizer's interface for debuggers. g++ ships no header for it.
extern "C" {
int __tsan_get_report_data(void* report, const char** description, int* count, int* stacks,
                           int* accesses, int* locations, int* mutexes, int* threads,
                           int* unique_threads, void** sleep_trace, std::size_t trace_size);
int __tsan_get_report_mop(void* report, std::size_t index, int* thread, void** address, int* size,
                          int* writes, int* atomic, void** trace, std::size_t trace_size);
int __tsan_get_report_loc(void* report, std::size_t index, const char** type, void** address,
                          std::uintptr_t* start, std::size_t* size, int* thread, int* descriptor,
                          int* suppressable, void** trace, std::size_t trace_size);
}

namespace parlabs::racewatch {
namespace {

constexpr int most_races = 3;

using Trace = std::array<void*, Stack{}.frames.size()>;
using Text = std::array<char, 400>;

std::atomic<bool> probing = false;
std::atomic<int> probe_races = 0;
std::atomic<int> races = 0;

struct Summary {
  std::string_view type;
  int accesses = 0;
  int locations = 0;
};

Summary summary_of(void* report) {
  Summary summary;
  const char* type = "";
  int unused = 0;
  Trace sleep{};
  __tsan_get_report_data(report, &type, &unused, &unused, &summary.accesses, &summary.locations,
                         &unused, &unused, &unused, sleep.data(), sleep.size());
  summary.type = type;
  return summary;
}

struct Access {
  int thread = 0;  // in order of creation, which is OpenMP's own unless regions are nested
  void* address = nullptr;
  int size = 0;
  int writes = 0;
  int atomic = 0;
  Trace trace{};
};

Access access_of(void* report, int index) {
  Access access;
  __tsan_get_report_mop(report, index, &access.thread, &access.address, &access.size,
                        &access.writes, &access.atomic, access.trace.data(), access.trace.size());
  return access;
}

Text note_on(const Access& access) {
  Text note{};
  std::snprintf(note.data(), note.size(), "thread %d %s%s", access.thread,
                access.writes != 0 ? "writes" : "reads", access.atomic != 0 ? " atomically" : "");
  return note;
}

struct Location {
  const char* type = "";
  std::uintptr_t start = 0;
  std::size_t size = 0;
  int thread = 0;
  Trace allocation{};
};

Location location_of(void* report, const Summary& summary) {
  Location location;
  void* address = nullptr;
  int unused = 0;
  if (summary.locations > 0) {
    __tsan_get_report_loc(report, 0, &location.type, &address, &location.start, &location.size,
                          &location.thread, &unused, &unused, location.allocation.data(),
                          location.allocation.size());
  }
  return location;
}

Text describe(const Location& location, const Access& access) {
  const std::string_view type = location.type;
  const auto address = reinterpret_cast<std::uintptr_t>(access.address);
  Text text{};
  if (type == "heap") {
    std::snprintf(text.data(), text.size(), "byte %zu of an array or object of %zu bytes",
                  std::max(address, location.start) - location.start, location.size);
  } else if (type == "stack") {
    std::snprintf(text.data(), text.size(), "a local variable that the threads share");
  } else if (type == "global") {
    // The sanitizer's own symbolizer would first spend 0.2 s on the C library's debug data.
    Dl_info symbol{};
    dladdr(access.address, &symbol);
    const bool named =
        symbol.dli_sname != nullptr && !std::string_view(symbol.dli_sname).starts_with("_Z");
    std::snprintf(text.data(), text.size(), "%s%s",
                  named ? "the variable " : "a global or static variable",
                  named ? symbol.dli_sname : "");
  } else {
    std::snprintf(text.data(), text.size(), "a shared variable");
  }
  return text;
}

// Threads may print together, and what std::setw does to the stream meanwhile harms no result.
bool is_in_standard_stream(const void* address) {
  return std::ranges::any_of(std::array{&std::cout, &std::cerr, &std::clog}, [&](auto* stream) {
    return address >= stream && address < stream + 1;
  });
}

void report_race(void* report, const Summary& summary) {
  const Access later = access_of(report, 0);
  const Access earlier = access_of(report, 1);
  if (is_in_standard_stream(later.address)) return;
  const Location location = location_of(report, summary);
  Text message{};
  std::snprintf(message.data(), message.size(),
                "data race on %.128s\n"
                "No barrier, lock or atomic orders the two, so the result depends on timing, even "
                "if it came out right this time.",
                describe(location, later).data());
  record::error(Kind::race, message.data(),
                {{.note = note_on(earlier).data(), .stack = stack_of(earlier.trace)},
                 {.note = note_on(later).data(), .stack = stack_of(later.trace)}});
  if (++races == most_races) record::abandon();
}

}  // namespace

int count_races(const std::function<void()>& probe) {
  probe_races = 0;
  probing = true;
  probe();
  probing = false;
  return probe_races;
}

bool found_race() {
  return races > 0;
}

}  // namespace parlabs::racewatch

// Other reports, such as a use after free, are left to the memory checks.
extern "C" void __tsan_on_report(void* report) {
  using namespace parlabs::racewatch;
  const Summary summary = summary_of(report);
  if (!summary.type.starts_with("data-race") || summary.accesses < 2) return;
  if (probing) {
    ++probe_races;
  } else {
    report_race(report, summary);
  }
}

// The driver handles signals, and the judge resolves addresses, so the sanitizer's text is dropped.
extern "C" const char* __tsan_default_options() {
  return "symbolize=0:exitcode=0:atexit_sleep_ms=0:detect_deadlocks=0:report_thread_leaks=0:"
         "report_signal_unsafe=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:log_path=sanitizer";
}

// Archer tells the sanitizer what OpenMP orders. The libraries' own locks and copies would only add
// false races, or hide real ones.
extern "C" const char* __tsan_default_suppressions() {
  return "called_from_lib:libomp.so\ncalled_from_lib:libarcher.so\n";
}
