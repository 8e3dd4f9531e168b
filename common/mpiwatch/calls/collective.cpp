#include "mpiwatch/calls/collective.hpp"

#include <algorithm>

#include "driver/record.hpp"
#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/costs.hpp"
#include "mpiwatch/calls/operators.hpp"
#include "mpiwatch/calls/requests.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch {
namespace {

// A block that goes to all ranks, or takes the result from all, is looked at once.
std::vector<Buffer> distinct_blocks(std::vector<Buffer> blocks) {
  blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
  return blocks;
}

void check_blocks(const std::vector<Buffer>& blocks, const char* role) {
  for (const Buffer& block : distinct_blocks(blocks)) {
    if (!block.check(role)) record::abandon();  // the library would run past the buffer
  }
}

void check_receives_apart(const std::vector<Buffer>& receives) {
  std::vector<int> ranks;
  for (std::size_t rank = 0; rank < receives.size(); ++rank) {
    if (receives[rank].count > 0) ranks.push_back(rank);
  }
  std::stable_sort(ranks.begin(), ranks.end(), [&](int left, int right) {
    return std::less<>()(receives[left].address, receives[right].address);
  });
  const auto clash = std::adjacent_find(ranks.begin(), ranks.end(), [&](int left, int right) {
    return receives[left].overlaps(receives[right]);
  });
  if (clash == ranks.end()) return;
  blame(
      Kind::invalid_call,
      text({"would receive the blocks of ranks ", clash[0], " and ", clash[1],
            " into the same memory\nA block's displacement is the sum of the counts before it."}));
}

void check_not_aliased(const Collective& collective) {
  const std::vector<Buffer> receives = distinct_blocks(collective.receives);
  for (const Buffer& sent : distinct_blocks(collective.sends)) {
    if (std::any_of(receives.begin(), receives.end(),
                    [&](const Buffer& received) { return sent.overlaps(received); })) {
      blame(Kind::invalid_call,
            "was given send and receive buffers that overlap\n"
            "MPI forbids that. Use two buffers, or MPI_IN_PLACE.");
      if (collective.op) record::abandon();  // the library would refuse, in vaguer words
      return;
    }
  }
}

// A reduction combines on the way, so a contribution counts once, however many ranks it reaches.
void count_traffic(const Collective& collective, int own) {
  const Buffer* last = nullptr;
  for (int rank = 0; rank < std::ssize(collective.sends); ++rank) {
    const Buffer& block = collective.sends[rank];
    const bool repeated = collective.op && last != nullptr && *last == block;
    if (rank == own || block.count == 0 || repeated) continue;
    count_message(Call::current(), block.bytes());
    last = &block;
  }
  if (collective.pattern == Pattern::barrier) count_barrier();
}

const Buffer* first_filled(const std::vector<Buffer>& blocks) {
  const auto found = std::find_if(blocks.begin(), blocks.end(),
                                  [](const Buffer& block) { return block.count > 0; });
  return found == blocks.end() ? nullptr : &*found;
}

Shares shares_of(const std::vector<Buffer>& blocks) {
  const Buffer* filled = first_filled(blocks);
  if (filled == nullptr) return {};
  Shares shares{filled->element(), SharedVector<int>(blocks.size())};
  for (std::size_t rank = 0; rank < blocks.size(); ++rank) shares.counts[rank] = blocks[rank].count;
  return shares;
}

}  // namespace

int join_collective(Collective collective, Communicator& comm, MPI_Request* handle) {
  collective.sends.resize(comm.size());
  collective.receives.resize(comm.size());
  if (collective.root) comm.check_rank(*collective.root, "root");
  const Label reduction = collective.op ? name_of_operator(*collective.op) : Label();
  check_blocks(collective.sends, "send");
  check_blocks(collective.receives, "receive");
  if (!collective.op) check_receives_apart(collective.receives);
  if (!collective.in_place) check_not_aliased(collective);
  count_traffic(collective, comm.rank);
  // Libraries take two null buffers for one and the same, even where nothing is to be reduced.
  const bool idle = collective.op && collective.pattern != Pattern::reduce_scatter &&
                    !first_filled(collective.sends) && !first_filled(collective.receives);

  MPI_Request own_handle = MPI_REQUEST_NULL;
  Request& request = new_request(handle != nullptr ? handle : &own_handle);
  {
    const LockedBoard board;
    request.operation = board->enter({.role = Operation::Role::collective,
                                      .place = request.place,
                                      .context = comm.context,
                                      .sequence = comm.collectives++,
                                      .request = &request},
                                     comm.members, comm.rank,
                                     {.root = collective.root.value_or(any),
                                      .reduction = reduction,
                                      .sends = shares_of(collective.sends),
                                      .receives = shares_of(collective.receives),
                                      .variable = identify_variable(collective.variable)});
  }
  request.run = [collective = std::move(collective), &comm, idle] {
    if (!idle) transport::run_collective(collective, comm);
  };
  return complete(&own_handle, MPI_STATUS_IGNORE);
}

}  // namespace parlabs::mpiwatch
