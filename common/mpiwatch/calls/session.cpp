#include "mpiwatch/calls/session.hpp"

#include <pthread.h>

#include <cstdlib>
#include <map>

#include "driver/record.hpp"
#include "mpiwatch/calls/attached_buffer.hpp"
#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/communicators.hpp"
#include "mpiwatch/calls/costs.hpp"
#include "mpiwatch/calls/polling.hpp"
#include "mpiwatch/calls/repetition.hpp"
#include "mpiwatch/calls/requests.hpp"
#include "mpiwatch/calls/unchecked.hpp"
#include "mpiwatch/calls/variables.hpp"
#include "mpiwatch/settings.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch {
namespace {

// A barrier at which ranks sleep.
struct Gate {
  int arrived = 0;
  int openings = 0;
};

struct Commons {
  pthread_mutex_t lock{};
  Board board{!transport::is_simulated()};
  SharedVector<transport::Port*> ports;
  Gate region_gate;
  Gate world_gate;
};

Commons* commons = nullptr;
int own_rank = 0;
int world_size = 0;
bool buffering = false;
std::vector<Operation*> to_forget;
std::map<int, MPI_Comm> communicator_of_size;

Commons* make_commons(void* memory, std::size_t size) {
  (new (memory) Arena(size))->select();
  auto* made = make_in_arena<Commons>();
  pthread_mutexattr_t between_processes;
  pthread_mutexattr_init(&between_processes);
  pthread_mutexattr_setpshared(&between_processes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_settype(&between_processes, PTHREAD_MUTEX_ADAPTIVE_NP);  // spins at first
  pthread_mutex_init(&made->lock, &between_processes);
  for (int rank = 0; rank < world_size; ++rank) made->ports.push_back(transport::make_port());
  return made;
}

// The last of the first `count` ranks to arrive calls `before_opening`, under the lock.
void pass(Gate& gate, int count, void (*before_opening)(int count)) {
  int openings = 0;
  bool last = false;
  {
    const LockedBoard lock;
    openings = gate.openings;
    last = ++gate.arrived == count;
    if (last) {
      before_opening(count);
      gate = {0, openings + 1};
    }
  }
  for (int rank = 0; last && rank < count; ++rank) transport::ring(rank);
  const auto closed = [&] {
    const LockedBoard lock;
    return gate.openings == openings;
  };
  while (closed()) transport::sleep();
}

}  // namespace

void open_session() {
  constexpr std::size_t arena_bytes = 255 << 20;  // only what is used takes up memory
  PMPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &world_size);
  buffering = std::getenv(buffering_variable) != nullptr;
  void* memory = transport::share_memory(arena_bytes);
  if (own_rank == 0) commons = make_commons(memory, arena_bytes);
  PMPI_Bcast(&commons, sizeof(void*), MPI_BYTE, 0, MPI_COMM_WORLD);
  static_cast<Arena*>(memory)->select();
  transport::open(commons->ports);
  report_errors_of(MPI_COMM_WORLD);
  adopt(MPI_COMM_SELF);
}

void close_session() {
  wait_for_world();
  transport::close();
}

void wait_for_world() {
  pass(commons->world_gate, world_size, [](int /*count*/) {});
}

MPI_Comm first_ranks(int count) {
  if (communicator_of_size.empty()) transport::keep_fault_handlers();
  const auto [entry, is_new] = communicator_of_size.try_emplace(count);
  if (is_new) {
    PMPI_Comm_split(MPI_COMM_WORLD, own_rank < count ? 0 : MPI_UNDEFINED, own_rank, &entry->second);
  }
  return entry->second;
}

void begin_region(MPI_Comm world) {
  watch_as_world(world);
  note_stack_base();
  begin_polling();
  forget_reports();
  renew_guard_allowance();
  pass(commons->region_gate, watched(world)->size(), [](int count) {
    commons->board.open(count);
    transport::open_journal(count);
  });
  reset_costs();
  transport::start_clock();
}

void end_region() {
  give_up_proof();
  transport::charge_computation();
  transport::record_clock();
  record_costs();
  close_requests();
  close_attached_buffer();
  Place end = Call::current();
  end.rank = own_rank;
  if (!end.is_call()) transport::note_end();
  LockedBoard()->leave(end);
}

int world_rank() {
  return own_rank;
}

bool buffers_sends() {
  return buffering;
}

LockedBoard::LockedBoard() {
  pthread_mutex_lock(&commons->lock);
  for (Operation* operation : to_forget) commons->board.forget(operation);
  to_forget.clear();
}

// Waking a rank lets SimGrid switch to it, so that must wait until the board is whole and free.
LockedBoard::~LockedBoard() {
  const Errands errands = commons->board.take_errands();
  if (errands.stuck) record::abandon();
  pthread_mutex_unlock(&commons->lock);
  for (const Transfer& transfer : errands.carry) transport::carry(transfer);
  for (const int rank : errands.wake) transport::ring(rank);
}

Board* LockedBoard::operator->() const {
  return &commons->board;
}

const Board& board() {
  return commons->board;
}

void forget_soon(Operation* operation) {
  to_forget.push_back(operation);
}

void await(const Wait& wait, std::uint64_t news_seen) {
  constexpr double patience_seconds = 0.5;
  LockedBoard()->wait(wait, news_seen);
  while (board().is_waiting(own_rank)) {
    if (board().holds_wildcards()) {
      // A rank that is slow, or inside a call that is not watched, must not hold them for ever.
      const double longest_hold_seconds = uses_unchecked_calls() ? 1e-3 : patience_seconds;
      if (!transport::sleep_for(longest_hold_seconds)) LockedBoard()->release_wildcards();
    } else if (transport::is_simulated() || uses_unchecked_calls()) {
      transport::sleep();
    } else if (!transport::sleep_for(patience_seconds)) {
      LockedBoard()->look_for_deadlock(own_rank);
    }
  }
}

}  // namespace parlabs::mpiwatch
