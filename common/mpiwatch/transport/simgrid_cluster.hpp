// What the virtual ranks share: an agenda on SimGrid's clock, and a port for each of them.
//
// A message has both its ports to itself, so its time is known when it starts. A timer then says
// what SimGrid's solver for shared links would, at a fraction of the cost.
#pragma once

#include <simgrid/semaphore.h>

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "mpiwatch/calls/buffer.hpp"
#include "mpiwatch/transport/simgrid_journal.hpp"

namespace parlabs::mpiwatch::transport {

// Whole picoseconds, so that a tie is a tie whatever the clock read when the region began.
using Ticks = std::int64_t;
inline constexpr double ticks_per_second = 1e12;

Ticks ticks_of(double seconds);

// Packed blocks of a collective, each under the rank that it comes from or is meant for.
using Parcel = std::map<int, std::shared_ptr<const Bytes>>;

inline constexpr int nobody = -1;

// Ranks are those of the world. The functions are virtual so that all ranks run one copy of their
// code, which the processor then knows well.
class Cluster {
 public:
  using Event = std::function<void()>;

  virtual ~Cluster() = default;

  void add_rank();
  virtual Ticks now() const;

  // Events of one moment happen in the order in which they were planned, between the ranks' turns.
  virtual void after(Ticks delay, Event event);
  // These two hold up the rank, which must be the one that runs.
  virtual void pass_time(int rank, Ticks delay);
  virtual void block(int rank);
  virtual void unblock(int rank);

  // A rank sends one message at a time, in the order of these calls, and receives one at a time.
  virtual void transmit(int from, int to, Ticks duration, Event on_arrival);
  // Sends and receives at the same time, and waits for both. Either partner may be nobody.
  virtual Parcel exchange(int rank, int to, Parcel sent, Ticks duration, int from);

  std::int64_t serial_read_bytes = 0;
  std::unique_ptr<Journal> journal;  // in a traced run

 private:
  struct Message {
    int to;
    Ticks duration;
    Event on_arrival;
  };

  struct Exchange {
    int to = nobody;  // until the partner has come
    int from = nobody;
    Ticks duration = 0;
    Parcel sent{};
    Parcel received{};
    int under_way = 0;
  };

  struct Node {
    sg_sem_t turn = sg_sem_init(0);
    std::list<Message> outgoing;  // the first is on its way, or waits at its receiver
    std::list<int> senders;       // the first one's message is coming in
    Exchange exchange;
  };

  void approach(int from);
  void admit(int to);
  void arrive(int to);
  void meet(int from, int to);

  std::map<Ticks, std::vector<Event>> agenda_;
  std::vector<Node> nodes_;
  int unblocked_ = 0;
  Ticks reached_ = 0;  // ahead of SimGrid's clock while one rank runs alone
};

Cluster& cluster();
// On the network of the current case.
Ticks message_time(std::int64_t bytes);

}  // namespace parlabs::mpiwatch::transport
