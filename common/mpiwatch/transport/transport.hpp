// What differs between real Open MPI and SimGrid: how ranks sleep, move data and keep time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "mpiwatch/board/board.hpp"
#include "mpiwatch/calls/collective.hpp"

namespace parlabs::mpiwatch::transport {

bool is_simulated();

// Where other ranks reach a rank.
struct Port;

// Setting up, in this order. Rank 0 alone makes the ports, once it has set up the arena.
void* share_memory(std::size_t bytes);  // at the same address on every rank
Port* make_port();
void open(std::span<Port* const> ports);
void close();

// Call it once the rank's handlers for crashes are in place, before any other MPI call.
void keep_fault_handlers();

// A ring is never lost, but a sleep may end without one. sleep_for is false if its time ran out.
void ring(int rank);
void sleep();
bool sleep_for(double seconds);
// Lets the other ranks go on, after a test that found nothing.
void yield();
// Says that a send to this rank is about to be posted. The rank may be probing for it.
void announce(int rank);

// A message's data: handed over when the send starts, carried once it is matched (which ends in
// Board::deliver), and collected when the receive completes.
std::uint64_t dispatch(int rank, Bytes data);
void carry(Transfer transfer);
Bytes collect(const Envelope& message);

void run_collective(const Collective& collective, const Communicator& comm);

// The virtual clock, which stands still on real MPI.
void start_clock();
void charge_computation();
double virtual_seconds();  // since the region began
double read_clock();       // for the program's own eyes
void record_clock();

// The timeline of a traced run on that clock. One rank opens it, before any starts its clock.
void open_journal(int ranks);
void note_call(const Place& call);  // that the rank is now in, if any
void note_end();

}  // namespace parlabs::mpiwatch::transport
