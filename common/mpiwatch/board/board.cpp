#include "mpiwatch/board/board.hpp"

#include <algorithm>

#include "mpiwatch/board/deadlock.hpp"

namespace parlabs::mpiwatch {
namespace {

using Activity = RankState::Activity;
using Phase = Operation::Phase;
using Role = Operation::Role;

bool accepts(const Operation& receive, const Operation& send) {
  return receive.context == send.context &&
         (receive.peer == any || receive.peer == send.place.rank) &&
         (receive.tag == any || receive.tag == send.tag);
}

void take_out(SharedList<Operation*>& list, const Operation* operation) {
  list.erase(std::find(list.begin(), list.end(), operation));
}

void dispose(Operation* operation) {
  Arena::release(operation, sizeof(Operation));
}

}  // namespace

void Board::open(int size) {
  ranks_.assign(size, {});
  for (RankState& rank : ranks_) rank.activity = Activity::running;
  order_ = {};
  running_ = size;
  returned_ = 0;
}

void Board::leave(int rank) {
  ++returned_;
  stop_running(rank, Activity::returned);
}

Operation* Board::post(const Operation& message_operation) {
  auto* operation = make_in_arena<Operation>(message_operation);
  if (operation->role == Role::send) {
    ranks_[operation->peer].inbox.push_back(operation);
    offer(operation);
  } else {
    RankState& rank = ranks_[operation->place.rank];
    rank.receives.push_back(operation);
    if (!rank.held) seek(operation, !hold_wildcards_);
  }
  return operation;
}

void Board::offer(Operation* send) {
  RankState& receiver = ranks_[send->peer];
  if (receiver.held) return;
  const auto first = std::find_if(receiver.receives.begin(), receiver.receives.end(),
                                  [&](Operation* receive) { return accepts(*receive, *send); });
  if (first == receiver.receives.end()) return;
  if ((*first)->peer == any && hold_wildcards_) {
    hold(send->peer, send->place.rank);
  } else {
    pair(send, *first);
  }
}

// Looks for a message for this receive. True if it chose among senders.
bool Board::seek(Operation* receive, bool may_choose) {
  RankState& rank = ranks_[receive->place.rank];
  const bool chooses = receive->peer == any && hold_wildcards_;
  const int size = ranks_.size();
  const auto turn = [&](const Operation* send) {
    return (rank.last_wildcard_source - 1 - send->place.rank + size) % size;
  };
  Operation* best = nullptr;
  for (Operation* send : rank.inbox) {
    if (!accepts(*receive, *send)) continue;
    if (best == nullptr || turn(send) < turn(best)) best = send;
    if (!chooses) break;
  }
  if (best == nullptr) return false;
  if (chooses && !may_choose) {
    hold(receive->place.rank, best->place.rank);
    return false;
  }
  if (chooses) rank.last_wildcard_source = best->place.rank;
  pair(best, receive);
  return chooses;
}

// Until the release, nothing is matched at this receiver, so that no later receive overtakes.
void Board::hold(int receiver, int sender) {
  ranks_[receiver].held = true;
  to_wake_.insert(to_wake_.end(), {receiver, sender});
}

bool Board::holds_wildcards() const {
  return std::any_of(ranks_.begin(), ranks_.end(), [](const RankState& rank) { return rank.held; });
}

void Board::release_wildcards() {
  for (RankState& rank : ranks_) {
    if (!std::exchange(rank.held, false)) continue;
    bool chose = false;
    for (auto next = rank.receives.begin(); next != rank.receives.end() && !rank.held;) {
      chose = seek(*next++, !chose) || chose;
    }
  }
}

void Board::pair(Operation* send, Operation* receive) {
  RankState& receiver = ranks_[send->peer];
  take_out(receiver.receives, receive);
  receive->message = send->message;
  if (receive->role == Role::probe) return finish(receive);
  take_out(receiver.inbox, send);
  send->phase = receive->phase = Phase::matched;
  ++in_transit_;
  to_carry_.push_back({send, receive});
}

void Board::deliver(Transfer transfer) {
  --in_transit_;
  finish(transfer.send);
  finish(transfer.receive);
  settle();
}

void Board::finish(Operation* operation) {
  operation->phase = Phase::done;
  RankState& owner = ranks_[operation->place.rank];
  owner.has_news = true;
  if (owner.activity == Activity::waiting) {
    owner.activity = Activity::running;
    ++running_;
    to_wake_.push_back(operation->place.rank);
  }
  if (operation->forgotten) dispose(operation);
}

bool Board::withdraw(Operation* receive) {
  if (receive->phase != Phase::pending) return false;
  take_out(ranks_[receive->place.rank].receives, receive);
  dispose(receive);
  return true;
}

void Board::forget(Operation* operation) {
  operation->forgotten = true;
  if (operation->phase == Phase::done) dispose(operation);
}

Operation* Board::enter(const Operation& collective, std::span<const int> members, int member,
                        Entry entry) {
  Operation* operation = entry.operation = make_in_arena<Operation>(collective);
  const MeetingKey key{collective.context, collective.sequence};
  Meeting& meeting = meetings_[key];
  if (meeting.arrived++ == 0) {
    meeting.members.assign(members.begin(), members.end());
    meeting.entries.resize(members.size());
  }
  meeting.entries[member] = std::move(entry);
  if (meeting.arrived < members.size()) return operation;

  if (!entries_agree(meeting)) {
    stuck_ = true;
    return operation;
  }
  order_.observe(meeting);
  for (const Entry& each : meeting.entries) {
    ranks_[each.operation->place.rank].ready.push_back(each.operation);
    finish(each.operation);
  }
  meetings_.erase(key);
  return operation;
}

Operation* Board::next_collective(int rank) {
  RankState& state = ranks_[rank];
  if (state.ready.empty()) {
    state.has_news = false;
    return nullptr;
  }
  Operation* next = state.ready.front();
  state.ready.pop_front();
  return next;
}

void Board::wait(int rank, std::span<Operation* const> any_of) {
  if (ranks_[rank].has_news) return;
  ranks_[rank].awaited.assign(any_of.begin(), any_of.end());
  stop_running(rank, Activity::waiting);
}

bool Board::is_waiting(int rank) const {
  return ranks_[rank].activity == Activity::waiting;
}

void Board::stop_running(int rank, Activity activity) {
  ranks_[rank].activity = activity;
  --running_;
  settle();
}

// Only a running rank, a transfer or a held wildcard can change the board. With none, it is final.
void Board::settle() {
  while (running_ == 0 && in_transit_ == 0) {
    if (holds_wildcards()) {
      release_wildcards();
    } else if (returned_ == std::ssize(ranks_)) {
      return sweep();
    } else {
      report_deadlock(ranks_, meetings_);
      stuck_ = true;
      return;
    }
  }
}

void Board::sweep() {
  bool reported = false;
  for (RankState& rank : ranks_) {
    for (Operation* send : std::exchange(rank.inbox, {})) {
      if (!std::exchange(reported, true)) {
        report(Kind::unfinished,
               "a message was never received\n"
               "It would be taken for the answer to some later receive.",
               {{send->place, text({"sends ", send->message.contents.describe(), " to rank ",
                                    send->peer, " with tag ", send->tag})}});
      }
      dispose(send);
    }
  }
}

Errands Board::take_errands() {
  Errands errands{{to_wake_.begin(), to_wake_.end()}, {to_carry_.begin(), to_carry_.end()}, stuck_};
  to_wake_.clear();
  to_carry_.clear();
  return errands;
}

}  // namespace parlabs::mpiwatch
