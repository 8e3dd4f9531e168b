// The transport on SimGrid, where the ranks take turns in one process, each in its own copy of
// the program. Data passes by pointer, and the virtual cluster says how long that takes.
#include "mpiwatch/transport/simgrid.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include "driver/record.hpp"
#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/costs.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/settings.hpp"
#include "mpiwatch/transport/simgrid_cluster.hpp"
#include "mpiwatch/transport/simgrid_idling.hpp"
#include "mpiwatch/transport/transport.hpp"
#include "readwatch/reads.hpp"

namespace parlabs::mpiwatch::transport {

struct Port {
  Cluster* cluster;
  bool asleep = false;
  bool rung = false;
  std::uint64_t nap = 0;  // the number of its present sleep, if that has an end
  Idling idling{};        // since a message last came or went
};

namespace {

std::span<Port* const> all_ports;
std::uint64_t naps = 0;
Journal* journal = nullptr;

struct RegionClock {
  Ticks start = 0;
  std::uint64_t blocks_charged = 0;
  std::uint64_t blocks_at_last_test = 0;
  Ticks last_reading = 0;
  std::int64_t idle_readings = 0;
  readwatch::Reader reader{};
} region_clock;

void wake(int rank) {
  all_ports[rank]->nap = 0;
  if (std::exchange(all_ports[rank]->asleep, false)) cluster().unblock(rank);
}

// True if it was rung.
bool doze() {
  Port& port = *all_ports[world_rank()];
  port.asleep = !port.rung;
  if (port.asleep) cluster().block(world_rank());
  return std::exchange(port.rung, false);
}

// The board wakes only ranks that wait, and not those that pause between two tests.
void end_idling(int rank) {
  all_ports[rank]->idling = {};
  if (all_ports[rank]->nap != 0) ring(rank);
}

// A rank starts several messages in one turn, each up to these few blocks early, and pays at its
// next other call. Turns are what many ranks cost.
bool may_owe(std::uint64_t blocks) {
  constexpr std::uint64_t most_blocks = 64;
  const std::string_view function = Call::current().function;
  return blocks <= most_blocks && (function == "MPI_Isend" || function == "MPI_Irecv");
}

void deliver(Transfer transfer) {
  if (journal != nullptr) {
    const Ticks duration = message_time(transfer.send->message.contents.bytes());
    journal->note_message(*transfer.send, duration / ticks_per_second);
  }
  end_idling(transfer.send->place.rank);
  end_idling(transfer.receive->place.rank);
  LockedBoard()->deliver(transfer);
}

}  // namespace

Cluster& cluster() {
  return *all_ports.front()->cluster;
}

Ticks message_time(std::int64_t bytes) {
  return ticks_of(network().seconds(bytes));
}

bool is_simulated() {
  return true;
}

void* share_memory(std::size_t bytes) {
  void* memory = world_rank() == 0 ? std::malloc(bytes) : nullptr;
  PMPI_Bcast(&memory, sizeof(memory), MPI_BYTE, 0, MPI_COMM_WORLD);
  return memory;
}

Port* make_port() {
  static auto* const shared = new Cluster;  // outlives the rank that makes it
  shared->add_rank();
  return new Port{shared};
}

void open(std::span<Port* const> ports) {
  all_ports = ports;
}

void close() {}

void ring(int rank) {
  all_ports[rank]->rung = true;
  wake(rank);
}

void sleep() {
  doze();
}

bool sleep_for(double seconds) {
  const int rank = world_rank();
  if (!all_ports[rank]->rung) {
    all_ports[rank]->nap = ++naps;
    cluster().after(ticks_of(seconds), [rank, nap = naps] {
      if (all_ports[rank]->nap == nap) wake(rank);
    });
  }
  return doze();
}

// A long pause ends as soon as there is something to find.
void yield() {
  constexpr double shortest_nap = 4 * test_seconds;
  Idling& idling = all_ports[world_rank()]->idling;
  const std::uint64_t before = std::exchange(region_clock.blocks_at_last_test, basic_blocks);
  if (basic_blocks - before > idle_loop_blocks) idling = {};
  const double pause = idling.next_pause();
  if (pause < shortest_nap) return cluster().pass_time(world_rank(), ticks_of(pause));
  sleep_for(pause);
}

// Waking the rank at once would let it look before the send is posted.
void announce(int rank) {
  if (all_ports[rank]->idling.has_begun()) cluster().after(0, [rank] { end_idling(rank); });
}

std::uint64_t dispatch(int /*rank*/, Bytes data) {
  return reinterpret_cast<std::uint64_t>(new Bytes(std::move(data)));
}

void carry(Transfer transfer) {
  const int from = transfer.send->place.rank;
  const int to = transfer.receive->place.rank;
  if (from == to) return LockedBoard()->deliver(transfer);
  cluster().transmit(from, to, message_time(transfer.send->message.contents.bytes()),
                     [transfer] { deliver(transfer); });
}

Bytes collect(const Envelope& message) {
  const std::unique_ptr<Bytes> data(reinterpret_cast<Bytes*>(message.ticket));
  return std::move(*data);
}

void start_clock() {
  region_clock = {.start = cluster().now()};
  *all_ports[world_rank()] = {&cluster()};
  cluster().serial_read_bytes = 0;  // all ranks start at one moment, before any has computed
  readwatch::switch_to(region_clock.reader);
  readwatch::forget_holders();
  journal = cluster().journal.get();
  if (journal != nullptr) record::trace_at_stop([] { journal->write(world_rank()); });
}

void pass_time(double seconds) {
  constexpr double longest = 86'400;  // keeps the ticks from overflowing
  if (all_ports.empty()) return;
  charge_computation();
  cluster().pass_time(world_rank(), ticks_of(std::clamp(seconds, 0.0, longest)));
}

void charge_computation() {
  if (all_ports.empty()) return;
  if (!is_ranks_thread()) give_up_at("an MPI call on a further thread");
  const std::uint64_t due = basic_blocks - region_clock.blocks_charged;
  if (due > 0 && may_owe(due)) return;
  region_clock.blocks_charged = basic_blocks;
  if (due > 0) cluster().pass_time(world_rank(), ticks_of(due * block_seconds));
  region_clock.reader.meet(cluster().serial_read_bytes);
}

double virtual_seconds() {
  return all_ports.empty() ? 0 : (cluster().now() - region_clock.start) / ticks_per_second;
}

// A loop that only waits for the clock takes longer and longer strides, of a hundredth of its
// wait.
double read_clock() {
  constexpr std::int64_t readings_before_strides = 1000;
  constexpr double growth = 1.01;
  if (all_ports.empty()) return 0;
  charge_computation();
  const Ticks idle_loop = ticks_of(idle_loop_blocks * block_seconds);
  std::int64_t& readings = region_clock.idle_readings;
  readings = cluster().now() - region_clock.last_reading <= idle_loop ? readings + 1 : 0;
  if (readings > readings_before_strides) {
    const double stride = idle_loop * std::pow(growth, readings - readings_before_strides);
    cluster().pass_time(world_rank(), std::min<double>(stride, ticks_per_second));
  }
  region_clock.last_reading = cluster().now();
  return virtual_seconds();
}

void record_clock() {
  record::measure("virtual_seconds", virtual_seconds());
  record::measure("blocks", basic_blocks);
  record::measure("serial_read_bytes", region_clock.reader.serial_bytes);
}

void open_journal(int ranks) {
  if (!record::is_traced()) return;
  cluster().journal = std::make_unique<Journal>(
      ranks, [start = cluster().now()] { return (cluster().now() - start) / ticks_per_second; });
}

void note_call(const Place& call) {
  if (journal != nullptr) journal->note_call(world_rank(), call);
}

void note_end() {
  if (journal != nullptr) journal->note_end(world_rank());
}

}  // namespace parlabs::mpiwatch::transport

extern "C" double MPI_Wtick() {
  const parlabs::mpiwatch::Call call("MPI_Wtick");
  return parlabs::mpiwatch::block_seconds;
}

// SimGrid hands out its hosts in the order of their names, in which host10 comes before host2.
extern "C" int MPI_Get_processor_name(char* name, int* length) {
  const parlabs::mpiwatch::Call call("MPI_Get_processor_name");
  *length = std::snprintf(name, MPI_MAX_PROCESSOR_NAME, "host%d", parlabs::mpiwatch::world_rank());
  return MPI_SUCCESS;
}

// The compiler calls this in every basic block of the student's file.
extern "C" [[gnu::visibility("hidden")]] void __sanitizer_cov_trace_pc() {
  ++parlabs::mpiwatch::basic_blocks;
}
