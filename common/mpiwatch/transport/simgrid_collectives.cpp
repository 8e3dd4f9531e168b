// The collectives on the virtual clock: the textbook algorithms, as messages in the cluster.
// SimGrid's own differ between its versions, and several lose the order of an operator's operands.
#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>

#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/transport/simgrid_cluster.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch::transport {
namespace {

Parcel parcel_of(int rank, Bytes data) {
  return {{rank, std::make_shared<const Bytes>(std::move(data))}};
}

template <class Number>
Bytes combine_numbers(MPI_Op op, const Bytes& left, Bytes right) {
  for (std::size_t at = 0; at < right.size(); at += sizeof(Number)) {
    Number a{};
    Number b{};
    std::memcpy(&a, &left[at], sizeof(a));
    std::memcpy(&b, &right[at], sizeof(b));
    b = op == MPI_SUM ? a + b : op == MPI_MIN ? std::min(a, b) : std::max(a, b);
    std::memcpy(&right[at], &b, sizeof(b));
  }
  return right;
}

// SimGrid reads the CPU time around each reduction, which costs far more than a short one does.
std::optional<Bytes> combine_common(MPI_Op op, MPI_Datatype type, const Bytes& left,
                                    const Bytes& right) {
  if (op != MPI_SUM && op != MPI_MIN && op != MPI_MAX) return std::nullopt;
  if (type == MPI_INT) return combine_numbers<int>(op, left, right);
  if (type == MPI_LONG || type == MPI_LONG_LONG) return combine_numbers<long>(op, left, right);
  if (type == MPI_FLOAT) return combine_numbers<float>(op, left, right);
  if (type == MPI_DOUBLE) return combine_numbers<double>(op, left, right);
  return std::nullopt;
}

class Algorithms {
 public:
  Algorithms(const Collective& collective, const Communicator& comm)
      : call_(collective), comm_(comm), rank_(comm.rank), size_(comm.size()) {}

  void run() {
    const int root = call_.root.value_or(0);
    switch (call_.pattern) {
      case Pattern::opaque:
        checked(call_.library_call());
        return;
      case Pattern::barrier:
        return disseminate();
      case Pattern::allgather:
        return store(share_with_all(parcel_of(rank_, call_.sends[rank_].pack())));
      case Pattern::broadcast:
      case Pattern::scatter:
        return spread(root);
      case Pattern::gather:
        return store(gather(root));
      case Pattern::alltoall:
        return store(exchange_pairwise());
      case Pattern::reduce:
        return reduce(root);
      case Pattern::allreduce:
        return allreduce();
      case Pattern::scan:
      case Pattern::exscan:
        return scan();
      case Pattern::reduce_scatter:
        return reduce_scatter();
    }
  }

 private:
  int in_world(int rank) const { return rank == nobody ? nobody : comm_.members[rank]; }

  // Sends and receives at the same time. Either rank may be nobody.
  Parcel exchange(int to, Parcel sent, int from) const {
    for (const int partner : {to, from}) {
      if (partner != nobody) announce(in_world(partner));  // it may be napping between two tests
    }
    std::int64_t bytes = 0;
    for (const auto& [rank, block] : sent) bytes += block->size();
    return cluster().exchange(in_world(rank_), in_world(to), std::move(sent), message_time(bytes),
                              in_world(from));
  }

  Bytes exchange_block(int to, const Bytes& sent, int from) const {
    const Parcel received = exchange(to, to == nobody ? Parcel() : parcel_of(0, sent), from);
    return received.empty() ? Bytes() : *received.at(0);
  }

  int around(int rank) const { return (rank + size_) % size_; }

  void store(const Parcel& by_source) const {
    for (const auto& [source, block] : by_source) {
      if (source != rank_ || !call_.in_place) call_.receives[source].unpack(*block);
    }
  }

  // The operands are in rank order, so the operator need not commute.
  Bytes combine(const Buffer& like, const Bytes& left, const Bytes& right) const {
    if (left.empty() || right.empty()) return left.empty() ? right : left;
    if (auto result = combine_common(*call_.op, like.type, left, right)) return std::move(*result);
    Scratch in(like, left);
    Scratch in_out(like, right);
    checked(PMPI_Reduce_local(in.address(), in_out.address(), like.count, like.type, *call_.op));
    charge_computation();
    return in_out.pack();
  }

  // Down a binomial tree: the one block of a broadcast, or to each child its subtree's blocks.
  void spread(int root) const {
    const bool scatters = call_.pattern == Pattern::scatter;
    const int position = around(rank_ - root);
    int width = position == 0 ? std::bit_ceil<unsigned>(size_) : position & -position;
    Parcel held;
    if (position == 0) {
      for (int i = 0; i < (scatters ? size_ : 1); ++i) {
        held.merge(parcel_of(i, call_.sends[around(root + i)].pack()));
      }
    } else {
      held = exchange(nobody, {}, around(rank_ - width));
    }
    while ((width /= 2) > 0) {
      if (position + width >= size_) continue;
      const auto first = scatters ? held.find(position + width) : held.begin();
      exchange(around(rank_ + width), {first, held.end()}, nobody);
      if (scatters) held.erase(first, held.end());
    }
    store({{root, held.begin()->second}});
  }

  // Up a binomial tree. Empty on all ranks but the root.
  Parcel gather(int root) const {
    const int position = around(rank_ - root);
    Parcel held = parcel_of(rank_, call_.sends[root].pack());
    for (int width = 1; width < size_; width *= 2) {
      if ((position & width) != 0) return exchange(around(rank_ - width), held, nobody);
      if (position + width < size_) held.merge(exchange(nobody, {}, around(rank_ + width)));
    }
    return held;
  }

  void disseminate() const {
    for (int width = 1; width < size_; width *= 2) {
      exchange(around(rank_ - width), {}, around(rank_ + width));
    }
  }

  // Bruck's algorithm: in each round a rank passes on all that the receiver still lacks.
  Parcel share_with_all(Parcel held) const {
    for (int width = 1; width < size_; width *= 2) {
      Parcel sent;
      for (int i = 0; i < std::min(width, size_ - width); ++i) {
        sent.insert(*held.find(around(rank_ + i)));
      }
      held.merge(exchange(around(rank_ - width), std::move(sent), around(rank_ + width)));
    }
    return held;
  }

  Parcel exchange_pairwise() const {
    std::vector<Parcel> received(size_);
    received[0] = parcel_of(rank_, call_.sends[rank_].pack());
    for (int step = 1; step < size_; ++step) {
      const int to = around(rank_ + step);
      received[step] = exchange(to, parcel_of(rank_, call_.sends[to].pack()), around(rank_ - step));
    }
    Parcel held;  // filled at the end, when it stays in the cache
    for (Parcel& block : received) held.merge(block);
    return held;
  }

  // A binomial tree over neighbouring runs of ranks. The result of a run is kept by the root if
  // it is in the run, and else by the run's first rank.
  void reduce(int root) const {
    const Buffer& own = call_.sends[root];
    Bytes result = own.pack();
    for (int width = 1; width < size_; width *= 2) {
      const int run = rank_ / width;
      const int other_run = run ^ 1;
      if (other_run * width >= size_) continue;
      const int partner = root / width == other_run ? root : other_run * width;
      if (partner == root || (rank_ != root && partner < rank_)) {
        exchange_block(partner, result, nobody);
        return;
      }
      const Bytes other = exchange_block(nobody, {}, partner);
      result = partner < rank_ ? combine(own, other, result) : combine(own, result, other);
    }
    call_.receives[root].unpack(result);
  }

  // Recursive doubling. Beyond a power of two, the first ranks pair up and the odd ones stand in.
  void allreduce() const {
    const Buffer& own = call_.sends[rank_];
    const int players = std::bit_floor<unsigned>(size_);
    const int pairs = size_ - players;
    const bool paired = rank_ < 2 * pairs;
    Bytes result = own.pack();
    if (paired && rank_ % 2 == 0) {
      return call_.receives[rank_].unpack(exchange_block(rank_ + 1, result, rank_ + 1));
    }
    if (paired) result = combine(own, exchange_block(nobody, {}, rank_ - 1), result);
    const int player = paired ? rank_ / 2 : rank_ - pairs;
    for (int width = 1; width < players; width *= 2) {
      const int opponent = player ^ width;
      const int partner = opponent < pairs ? 2 * opponent + 1 : opponent + pairs;
      const Bytes other = exchange_block(partner, result, partner);
      result = partner < rank_ ? combine(own, other, result) : combine(own, result, other);
    }
    if (paired) exchange_block(rank_ - 1, result, nobody);
    call_.receives[rank_].unpack(result);
  }

  // In each round a rank hears the running total of the rank `width` before it.
  void scan() const {
    const Buffer& own = call_.sends.back();
    const Buffer& result = call_.receives.front();
    Bytes inclusive = own.pack();
    Bytes exclusive;
    for (int width = 1; width < size_; width *= 2) {
      const Bytes before = exchange_block(rank_ + width < size_ ? rank_ + width : nobody, inclusive,
                                          rank_ >= width ? rank_ - width : nobody);
      inclusive = combine(result, before, inclusive);
      if (call_.pattern == Pattern::exscan) exclusive = combine(result, before, exclusive);
    }
    result.unpack(call_.pattern == Pattern::exscan ? exclusive : inclusive);
  }

  void reduce_scatter() const {
    const Buffer& own = call_.receives[rank_];
    Bytes result;
    for (const auto& [source, block] : exchange_pairwise()) result = combine(own, result, *block);
    own.unpack(result);
  }

  const Collective& call_;
  const Communicator& comm_;
  int rank_;
  int size_;
};

}  // namespace

void run_collective(const Collective& collective, const Communicator& comm) {
  Journal* journal = cluster().journal.get();
  if (journal != nullptr) journal->note_collective(world_rank(), true);
  Algorithms(collective, comm).run();
  if (journal != nullptr) journal->note_collective(world_rank(), false);
}

}  // namespace parlabs::mpiwatch::transport
