// What a run-time library has recorded for a view; see record::trace().
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "driver/wire.hpp"
#include "report/report.hpp"

namespace parlabs {

struct Trace {
  std::string name;
  int rank;
  std::string bytes;             // from the student's process, so read them with a wire::Reader
  std::vector<Location> places;  // one for each site; line 0 is outside the student's files
};

// None if it is damaged, as it can be by a stray write of the program's.
template <class T>
std::optional<T> read_as(const Trace& trace, T (*read)(const Trace&)) {
  try {
    return read(trace);
  } catch (const wire::Malformed&) {
    return std::nullopt;
  }
}

template <class T>
std::optional<T> read_first(const std::vector<Trace>& traces, std::string_view name,
                            T (*read)(const Trace&)) {
  const auto trace = std::ranges::find(traces, name, &Trace::name);
  return trace == traces.end() ? std::nullopt : read_as(*trace, read);
}

}  // namespace parlabs
