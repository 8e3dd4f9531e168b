#include "mpiwatch/transport/simgrid_cluster.hpp"

#include <simgrid/engine.h>

#include <algorithm>
#include <cmath>
#include <simgrid/kernel/Timer.hpp>
#include <utility>

namespace parlabs::mpiwatch::transport {

Ticks ticks_of(double seconds) {
  return std::llround(seconds * ticks_per_second);
}

void Cluster::add_rank() {
  nodes_.emplace_back();
  ++unblocked_;
}

Ticks Cluster::now() const {
  return std::max(reached_, ticks_of(simgrid_get_clock()));
}

void Cluster::after(Ticks delay, Event event) {
  const auto [moment, is_new] = agenda_.try_emplace(now() + delay);
  moment->second.push_back(std::move(event));
  if (!is_new) return;
  const double date = std::max(moment->first / ticks_per_second, simgrid_get_clock());
  simgrid::kernel::timer::Timer::set(date, [this, due = moment] {
    const auto events = agenda_.extract(due);
    for (const Event& each : events.mapped()) each();
  });
}

void Cluster::pass_time(int rank, Ticks delay) {
  const Ticks end = now() + delay;
  if (unblocked_ == 1 && (agenda_.empty() || end < agenda_.begin()->first)) {
    reached_ = end;  // nothing else can happen until then
    return;
  }
  after(delay, [this, rank] { unblock(rank); });
  block(rank);
}

void Cluster::block(int rank) {
  --unblocked_;
  sg_sem_acquire(nodes_[rank].turn);
}

void Cluster::unblock(int rank) {
  ++unblocked_;
  sg_sem_release(nodes_[rank].turn);
}

void Cluster::transmit(int from, int to, Ticks duration, Event on_arrival) {
  nodes_[from].outgoing.push_back({to, duration, std::move(on_arrival)});
  if (nodes_[from].outgoing.size() == 1) approach(from);
}

// The sender's first message joins the queue at its receiver.
void Cluster::approach(int from) {
  const int to = nodes_[from].outgoing.front().to;
  nodes_[to].senders.push_back(from);
  if (nodes_[to].senders.size() == 1) admit(to);
}

void Cluster::admit(int to) {
  const int from = nodes_[to].senders.front();
  if (journal) journal->note_transfer(from, to, 1);
  after(nodes_[from].outgoing.front().duration, [this, to] { arrive(to); });
}

void Cluster::arrive(int to) {
  const int from = nodes_[to].senders.front();
  if (journal) journal->note_transfer(from, to, -1);
  const Event on_arrival = std::move(nodes_[from].outgoing.front().on_arrival);
  nodes_[to].senders.pop_front();
  nodes_[from].outgoing.pop_front();
  if (!nodes_[to].senders.empty()) admit(to);
  if (!nodes_[from].outgoing.empty()) approach(from);
  on_arrival();
}

Parcel Cluster::exchange(int rank, int to, Parcel sent, Ticks duration, int from) {
  Exchange& own = nodes_[rank].exchange;
  own = {to, from, duration, std::move(sent), {}, int{to != nobody} + int{from != nobody}};
  if (own.under_way == 0) return {};
  if (to != nobody) meet(rank, to);
  if (from != nobody) meet(from, rank);
  block(rank);
  return std::move(own.received);
}

void Cluster::meet(int from, int to) {
  Exchange& sender = nodes_[from].exchange;
  Exchange& receiver = nodes_[to].exchange;
  if (sender.to != to || receiver.from != from) return;
  sender.to = receiver.from = nobody;
  receiver.received = std::move(sender.sent);
  transmit(from, to, sender.duration, [this, from, to] {
    for (const int rank : {from, to}) {
      if (--nodes_[rank].exchange.under_way == 0) unblock(rank);
    }
  });
}

}  // namespace parlabs::mpiwatch::transport
