// The transport on SimGrid, where the ranks take turns in one process, each in its own copy of
// the program. Data passes by pointer, and the simulated network says how long that takes.
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <simgrid/semaphore.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>

#include "driver/record.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/settings.hpp"
#include "mpiwatch/transport/transport.hpp"
#include "readwatch/reads.hpp"

namespace parlabs::mpiwatch::transport {

struct Port {
  sg_host_t host = nullptr;
  sg_actor_t courier = nullptr;
  sg_sem_t bell = sg_sem_init(0);
  sg_sem_t queued = sg_sem_init(0);
  sg_sem_t inlet = sg_sem_init(1);
  std::deque<Transfer> outgoing;
  std::int64_t serial_read_bytes = 0;  // rank 0's stands for all ranks
};

namespace {

std::span<Port* const> all_ports;
std::uint64_t blocks = 0;  // of the student's code, since the region began
std::uint64_t blocks_charged = 0;
double region_start = 0;
std::uint64_t blocks_at_last_poll = 0;
int polls_in_a_row = 0;
readwatch::Reader reader;

Port& own_port() {
  return *all_ports[world_rank()];
}

// Each rank's courier carries its messages, one at a time and while the rank computes. The
// inlet lets one message at a time into the receiver.
void run_courier(int /*argc*/, char** /*argv*/) {
  Port& from = own_port();
  while (true) {
    sg_sem_acquire(from.queued);
    if (from.outgoing.empty()) return;
    const Transfer transfer = from.outgoing.front();
    from.outgoing.pop_front();
    Port& to = *all_ports[transfer.receive->place.rank];
    sg_sem_acquire(to.inlet);
    sg_host_sendto(from.host, to.host, transfer.send->message.contents.bytes());
    sg_sem_release(to.inlet);
    LockedBoard()->deliver(transfer);
  }
}

}  // namespace

bool is_simulated() {
  return true;
}

void* share_memory(std::size_t bytes) {
  void* memory = world_rank() == 0 ? std::malloc(bytes) : nullptr;
  PMPI_Bcast(&memory, sizeof(memory), MPI_BYTE, 0, MPI_COMM_WORLD);
  return memory;
}

Port* make_port() {
  return new Port;
}

void open(std::span<Port* const> ports) {
  all_ports = ports;
  own_port().host = sg_host_self();
  own_port().courier = sg_actor_create("courier", sg_host_self(), run_courier, 0, nullptr);
}

void close() {
  sg_sem_release(own_port().queued);
}

void ring(int rank) {
  sg_sem_release(all_ports[rank]->bell);
}

void sleep() {
  sg_sem_acquire(own_port().bell);
}

bool sleep_for(double seconds) {
  return sg_sem_acquire_timeout(own_port().bell, seconds * simgrid_scale) == 0;
}

// A test costs little. A loop that does nothing else sleeps for longer and longer, which keeps
// its simulation short, and is woken as soon as there is something to find.
void yield() {
  constexpr std::uint64_t idle_loop_blocks = 32;
  constexpr double test_seconds = 50e-9;
  constexpr int longest_sleep_in_tests = 200;
  const bool spins = blocks - std::exchange(blocks_at_last_poll, blocks) <= idle_loop_blocks;
  polls_in_a_row = spins ? std::min(polls_in_a_row + 1, longest_sleep_in_tests) : 1;
  if (sleep_for(polls_in_a_row * test_seconds)) polls_in_a_row = 0;
}

std::uint64_t dispatch(int /*rank*/, Bytes data) {
  return reinterpret_cast<std::uint64_t>(new Bytes(std::move(data)));
}

void carry(Transfer transfer) {
  const int sender = transfer.send->place.rank;
  if (sender == transfer.receive->place.rank) return LockedBoard()->deliver(transfer);
  all_ports[sender]->outgoing.push_back(transfer);
  sg_sem_release(all_ports[sender]->queued);
}

Bytes collect(const Envelope& message) {
  const std::unique_ptr<Bytes> data(reinterpret_cast<Bytes*>(message.ticket));
  return std::move(*data);
}

void start_clock() {
  blocks = blocks_charged = blocks_at_last_poll = 0;
  polls_in_a_row = 0;
  region_start = virtual_seconds();
  reader = {};
  all_ports[0]->serial_read_bytes = 0;  // all ranks start at one moment, before any has computed
  readwatch::switch_to(reader);
  readwatch::forget_holders();
}

void charge_computation() {
  const std::uint64_t due = blocks - std::exchange(blocks_charged, blocks);
  if (due > 0) sg_actor_sleep_for(due * block_seconds * simgrid_scale);
  if (!all_ports.empty()) reader.meet(all_ports[0]->serial_read_bytes);
}

double virtual_seconds() {
  return simgrid_get_clock() / simgrid_scale;
}

void record_clock() {
  // Rounded, so that the figure does not depend on what the clock read when the region began.
  constexpr double picoseconds = 1e12;
  const double elapsed = virtual_seconds() - region_start;
  record::measure("virtual_seconds", std::round(elapsed * picoseconds) / picoseconds);
  record::measure("blocks", blocks);
  record::measure("serial_read_bytes", reader.serial_bytes);
}

}  // namespace parlabs::mpiwatch::transport

// The compiler calls this in every basic block of the student's file.
extern "C" [[gnu::visibility("hidden")]] void __sanitizer_cov_trace_pc() {
  ++parlabs::mpiwatch::transport::blocks;
}
