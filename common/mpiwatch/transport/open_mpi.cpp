// The transport on real Open MPI, where each rank is a process.
#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <list>
#include <system_error>

#include "driver/faults.hpp"
#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch::transport {

struct Port {
  sem_t bell;
};

namespace {

struct Outgoing {
  Bytes data;
  MPI_Request request = MPI_REQUEST_NULL;
};

std::span<Port* const> all_ports;
// The data of all messages travels here, each under a tag of its own, since the board has
// decided the matches already.
MPI_Comm data_comm = MPI_COMM_NULL;
int next_tag = 0;
std::list<Outgoing> outbox;

bool has_ended(MPI_Request& request) {
  int done = 0;
  PMPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

// Open MPI moves a long message only while both of its ends are inside the library.
void push_outbox() {
  if (outbox.empty()) return;
  has_ended(outbox.back().request);
  while (!outbox.empty() && has_ended(outbox.front().request)) outbox.pop_front();
}

// When a run is stopped at a limit, the lines that matter are those of the ranks that are awake.
bool wait_for_bell(const timespec* deadline) {
  sigset_t position;
  sigemptyset(&position);
  sigaddset(&position, position_signal);
  pthread_sigmask(SIG_BLOCK, &position, nullptr);
  sem_t* bell = &all_ports[world_rank()]->bell;
  const int result =
      deadline == nullptr ? sem_wait(bell) : sem_clockwait(bell, CLOCK_MONOTONIC, deadline);
  pthread_sigmask(SIG_UNBLOCK, &position, nullptr);
  push_outbox();
  return result == 0;
}

}  // namespace

bool is_simulated() {
  return false;
}

void* share_memory(std::size_t bytes) {
  // Above the program's heap, and below all that AddressSanitizer reserves on x86-64 and arm64.
  void* const address = reinterpret_cast<void*>(0x7000'0000);
  const char* folder = std::getenv("TMPDIR");
  const std::string path = std::string(folder != nullptr ? folder : ".") + "/board";
  const int file = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (ftruncate(file, bytes) != 0 || mmap(address, bytes, PROT_READ | PROT_WRITE,
                                          MAP_SHARED | MAP_FIXED_NOREPLACE, file, 0) != address) {
    throw std::system_error(errno, std::generic_category(), path);
  }
  ::close(file);
  return address;
}

Port* make_port() {
  Port* port = make_in_arena<Port>();
  sem_init(&port->bell, 1, 0);
  return port;
}

void open(std::span<Port* const> ports) {
  all_ports = ports;
  PMPI_Comm_dup(MPI_COMM_WORLD, &data_comm);
}

void close() {}
void keep_fault_handlers() {}

void ring(int rank) {
  if (rank != world_rank()) sem_post(&all_ports[rank]->bell);
}

void sleep() {
  wait_for_bell(nullptr);
}

bool sleep_for(double seconds) {
  timespec deadline{};
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  const std::int64_t nanoseconds = deadline.tv_nsec + static_cast<std::int64_t>(seconds * 1e9);
  deadline = {deadline.tv_sec + nanoseconds / std::nano::den, nanoseconds % std::nano::den};
  return wait_for_bell(&deadline);
}

void yield() {
  push_outbox();
  sched_yield();
}

std::uint64_t dispatch(int rank, Bytes data) {
  if (data.empty()) return 0;
  next_tag = next_tag % (1 << 30) + 1;
  Outgoing& outgoing = outbox.emplace_back(Outgoing{std::move(data)});
  PMPI_Isend(outgoing.data.data(), outgoing.data.size(), MPI_BYTE, rank, next_tag, data_comm,
             &outgoing.request);
  if (has_ended(outgoing.request)) outbox.pop_back();
  return next_tag;
}

void carry(Transfer transfer) {
  LockedBoard()->deliver(transfer);
}

Bytes collect(const Envelope& message) {
  Bytes data(message.contents.bytes());
  if (data.empty()) return data;
  MPI_Request request = MPI_REQUEST_NULL;
  PMPI_Irecv(data.data(), data.size(), MPI_BYTE, message.sender.rank, message.ticket, data_comm,
             &request);
  constexpr double longest_nap = 2e-3;
  for (double nap = 20e-6; !has_ended(request); nap = std::min(1.05 * nap, longest_nap)) {
    ring(message.sender.rank);
    sleep_for(nap);
  }
  return data;
}

void run_collective(const Collective& collective, const Communicator& /*comm*/) {
  checked(collective.library_call());
}

void start_clock() {}
void charge_computation() {}
double virtual_seconds() {
  return 0;
}
void record_clock() {}

}  // namespace parlabs::mpiwatch::transport
