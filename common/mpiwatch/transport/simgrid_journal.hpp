// What all ranks do on the virtual clock, for a timeline. Its memory does not grow with the run: it
// keeps sums for all of the time, and details of only the latest events.
#pragma once

#include <boost/circular_buffer.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "mpiwatch/board/operation.hpp"
#include "mpiwatch/traces.hpp"

namespace parlabs::mpiwatch::transport {

class Journal {
 public:
  // The clock gives the seconds since the region began.
  Journal(int ranks, std::function<double()> clock);

  // `call` names no function when the rank goes back to its own code.
  void note_call(int rank, const Place& call);
  void note_collective(int rank, bool runs);
  // As it arrives.
  void note_message(const Operation& send, double duration);
  // `change` is 1 when a message leaves, and -1 when it arrives.
  void note_transfer(int from, int to, int change);
  // The last rank's end writes the trace.
  void note_end(int rank);

  // Only the first call does anything.
  void write(int last_rank);

 private:
  struct Rank {
    traces::RankTotal total{};
    int transfers = 0;
    bool in_collective = false;
    double since = 0;        // its time is counted up to here
    traces::Span growing{};  // not yet among spans_
  };

  int line_of(const Place& call);
  void update(int rank);
  void count_time(int rank);
  void add_to_slices(const traces::Span& span);
  void widen_slices();
  template <class Event>
  void keep(const Event& event, boost::circular_buffer<Event>& latest);

  std::function<double()> clock_;
  std::vector<Rank> ranks_;
  int ended_ = 0;
  bool written_ = false;
  traces::Heading heading_{.seconds = 0, .slice_seconds = 1e-9, .kept_from = 0, .last_rank = 0};
  std::map<std::uint32_t, int> line_at_;  // by offset
  std::vector<traces::Line> lines_;
  std::vector<traces::Slices> rows_;
  std::vector<traces::Traffic> traffic_;
  boost::circular_buffer<traces::Span> spans_;
  boost::circular_buffer<traces::Message> messages_;
};

}  // namespace parlabs::mpiwatch::transport
