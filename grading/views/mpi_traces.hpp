// The MPI watch's traces, read and checked, and the words that its views share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mpiwatch/traces.hpp"
#include "views/trace.hpp"

namespace parlabs::mpi_views {

using namespace mpiwatch::traces;

// A line of the student's, with the MPI function that it calls.
struct CallSite {
  std::string function;
  Location place;

  std::string line() const;  // "ring.cpp:12", or nothing outside the student's files
  std::string name() const;  // "MPI_Send at ring.cpp:12"
};

// Every rank and line that it names exists, and every time is finite.
struct Journal {
  Heading heading;
  std::vector<CallSite> sites;
  std::vector<Times> site_times;
  std::vector<RankTotal> ranks;
  std::vector<Slices> rows;
  std::vector<Traffic> traffic;
  std::vector<Span> spans;
  std::vector<Message> messages;

  bool was_stopped() const;
  std::vector<std::string> row_names() const;  // "0", "1 to 15", ...
};

struct Deadlock {
  std::vector<Stall> stalls;  // these two by rank
  std::vector<CallSite> sites;
  std::vector<int> chain;  // not empty
};

std::optional<Journal> read_journal(const std::vector<Trace>& traces);
std::optional<Deadlock> read_deadlock(const std::vector<Trace>& traces);

// "rank 3", "ranks 1 and 4", "ranks 2 to 7", or "12 ranks". They come in rising order.
std::string name_ranks(const std::vector<int>& ranks);

}  // namespace parlabs::mpi_views
