// How code in the student's process tells the judge what it found and what it counted.
// Only returned() and trace() allocate, so signal handlers and sanitizers may make them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "driver/kind.hpp"
#include "driver/stack.hpp"
#include "driver/value.hpp"

namespace parlabs::record {

// A place in the student's code: a stack for the judge to resolve, or a file and a line.
// Feedback prints it as "dot.cpp:12  <note>  <the source line>".
struct Site {
  std::string_view note{};
  Stack stack{};
  std::string_view file{};
  int line = 0;
};

// The path of a file in the run's folder.
std::string path_of(const char* name);

// Opens the record there, and sends stdout and stderr to files beside it if they are `captured`.
// True in the last of the run's processes to do so.
bool open(bool captured = true);

// The message's first line says what happened; further lines say what to think about. The judge
// adds the input, and shows one finding for each kind and set of lines.
void finding(Kind kind, Severity severity, std::string_view message, std::span<const Site> sites);

inline void error(Kind kind, std::string_view message, std::initializer_list<Site> sites = {}) {
  finding(kind, Severity::error, message, sites);
}
inline void hint(Kind kind, std::string_view message, std::initializer_list<Site> sites = {}) {
  finding(kind, Severity::hint, message, sites);
}

// Ends the process after a finding from which the run cannot go on.
[[noreturn]] void abandon();

// A cost of the current call on this rank. `scope` tells repeats apart, such as kernel launches.
void measure(std::string_view name, double value, std::string_view scope = {});

// The share of a cost that one source line caused. It is kept apart from the totals above.
void measure_line(std::string_view name, double value, const Site& site,
                  std::string_view scope = {});

// Whether this run is for the views of a page. No verdict rests on such a run's traces.
bool is_traced();

// What a file of grading/views/ draws, in a layout that the two share. It may refer to the sites by
// their index.
void trace(std::string_view name, std::string_view bytes, std::span<const Site> sites = {});

// Has `write` called, once, if the run is abandoned or stopped at a limit. The program may then be
// in any state, so a crash in `write` ends the process without a further finding.
void trace_at_stop(void (*write)());

// The driver's own entries. Whatever follows began() belongs to that call and rank.
void started();
void began(int call, int rank);
void returned(const std::vector<Value>& results);
void position();
bool inside_call();

}  // namespace parlabs::record
