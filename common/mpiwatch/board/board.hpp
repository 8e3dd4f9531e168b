// The state that all ranks share: what each has posted, what matches what, and who waits.
//
// The board decides every match, so it knows exactly when no rank can ever go on. It moves no
// data and wakes nobody: it lists what the caller must do once it has let go of the lock.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mpiwatch/board/agreement.hpp"
#include "mpiwatch/board/operation.hpp"

namespace parlabs::mpiwatch {

// A matched message on its way. Board::deliver() ends it.
struct Transfer {
  Operation* send;
  Operation* receive;
};

struct Errands {
  std::vector<int> wake;
  std::vector<Transfer> carry;
  bool stuck = false;  // a finding says why the run cannot go on
};

struct RankState {
  enum class Activity : std::uint8_t { running, waiting, returned };

  Activity activity = Activity::returned;
  SharedVector<const Operation*> awaited;  // it goes on when any of them is done
  SharedList<Operation*> inbox;            // pending sends to this rank, oldest first
  SharedList<Operation*> receives;         // its pending receives and probes, oldest first
  SharedList<Operation*> ready;            // its collectives that every member has entered
  bool has_news = false;                   // something was done since it last looked
  bool held = false;                       // a wildcard receive of its own is being held back
  int last_wildcard_source = 0;
};

using Meetings = SharedMap<MeetingKey, Meeting>;

class Board {
 public:
  // With `hold_wildcards`, a receive from any source is matched only once no rank can go on, and
  // takes the senders in turn from the highest rank down. That order is legal, it repeats, and it
  // shows up a program that takes the order of arrival for the order of the ranks.
  explicit Board(bool hold_wildcards) : hold_wildcards_(hold_wildcards) {}

  // Starts a region in which the first `size` ranks run.
  void open(int size);
  // The last rank to return reports the messages that nobody received.
  void leave(int rank);

  Operation* post(const Operation& message_operation);
  Operation* enter(const Operation& collective, std::span<const int> members, int member,
                   Entry entry);
  void deliver(Transfer transfer);
  // Takes back a receive or a probe. False if it has been matched.
  bool withdraw(Operation* receive);
  // The owner will not look at it again.
  void forget(Operation* operation);

  // The rank's next collective to run, or null. All ranks get theirs in one and the same order.
  Operation* next_collective(int rank);
  // Marks the rank as waiting, unless something was done since next_collective() last gave null.
  void wait(int rank, std::span<Operation* const> any_of);
  bool is_waiting(int rank) const;

  bool holds_wildcards() const;
  void release_wildcards();

  Errands take_errands();

 private:
  void offer(Operation* send);
  bool seek(Operation* receive, bool may_choose);
  void hold(int receiver, int sender);
  void pair(Operation* send, Operation* receive);
  void finish(Operation* operation);
  void stop_running(int rank, RankState::Activity activity);
  void settle();
  void sweep();

  bool hold_wildcards_;
  SharedVector<RankState> ranks_;
  Meetings meetings_;
  OrderWatch order_;
  int running_ = 0;
  int returned_ = 0;
  int in_transit_ = 0;
  SharedVector<int> to_wake_;
  SharedVector<Transfer> to_carry_;
  bool stuck_ = false;
};

}  // namespace parlabs::mpiwatch
