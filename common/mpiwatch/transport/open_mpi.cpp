// The transport on real Open MPI, where each rank is a process.
#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <deque>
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
  int rank;
  int tag;
  Bytes data;
  MPI_Request request = MPI_REQUEST_NULL;
};

std::span<Port* const> all_ports;
// The data of all messages travels here, each under a tag of its own, since the board has
// decided the matches already.
MPI_Comm data_comm = MPI_COMM_NULL;
int next_tag = 0;
MPI_Request never_matched = MPI_REQUEST_NULL;  // testing it lets the library work

// Open MPI retries every send that it had no room for, at every call. So short messages, which
// need no receive to leave, queue here and go to it one at a time.
constexpr std::size_t longest_short_message = 512;
std::deque<Outgoing> short_messages;
std::deque<Outgoing> long_messages;

bool has_ended(MPI_Request& request) {
  int done = 0;
  PMPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

bool has_left(Outgoing& message) {
  if (message.request == MPI_REQUEST_NULL) {
    PMPI_Isend(message.data.data(), message.data.size(), MPI_BYTE, message.rank, message.tag,
               data_comm, &message.request);
  }
  return has_ended(message.request);
}

void drop_what_has_left(std::deque<Outgoing>& queue) {
  while (!queue.empty() && has_left(queue.front())) queue.pop_front();
}

// Open MPI moves data only while the ranks at both ends are inside the library.
void make_progress() {
  has_ended(never_matched);
  drop_what_has_left(short_messages);
  drop_what_has_left(long_messages);
}

// When a run is stopped at a limit, the lines that matter are those of the ranks that are awake.
bool wait_for_bell(const timespec* deadline) {
  sigset_t position;
  sigemptyset(&position);
  sigaddset(&position, position_signal);
  pthread_sigmask(SIG_BLOCK, &position, nullptr);
  sem_t* bell = &all_ports[world_rank()]->bell;
  const int result = deadline == nullptr ? sem_wait(bell) : sem_timedwait(bell, deadline);
  pthread_sigmask(SIG_UNBLOCK, &position, nullptr);
  make_progress();
  return result == 0;
}

// Naps for longer and longer, and has the rank at the other end work in between.
template <class Condition>
void prod_until(int other_end, Condition holds) {
  constexpr double long_nap = 100e-6;
  constexpr double longest_nap = 2e-3;
  for (double nap = 20e-6; !holds(); nap = std::min(1.05 * nap, longest_nap)) {
    ring(other_end);
    // The sender's buffers may be full of messages to some third rank that is asleep.
    for (std::size_t rank = 0; nap > long_nap && rank < all_ports.size(); ++rank) ring(rank);
    sleep_for(nap);
  }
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
  PMPI_Irecv(nullptr, 0, MPI_BYTE, world_rank(), 0, data_comm, &never_matched);
}

void close() {
  PMPI_Cancel(&never_matched);
  PMPI_Wait(&never_matched, MPI_STATUS_IGNORE);
}

void keep_fault_handlers() {}

void ring(int rank) {
  if (rank != world_rank()) sem_post(&all_ports[rank]->bell);
}

void sleep() {
  wait_for_bell(nullptr);
}

bool sleep_for(double seconds) {
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);  // glibc 2.28, still on clusters, waits on no other
  const std::int64_t nanoseconds = deadline.tv_nsec + static_cast<std::int64_t>(seconds * 1e9);
  deadline = {deadline.tv_sec + nanoseconds / std::nano::den, nanoseconds % std::nano::den};
  return wait_for_bell(&deadline);
}

void yield() {
  make_progress();
  syscall(SYS_sched_yield);
}

std::uint64_t dispatch(int rank, Bytes data) {
  if (data.empty()) return 0;
  next_tag = next_tag % (1 << 30) + 1;
  if (data.size() <= longest_short_message) {
    short_messages.push_back({rank, next_tag, std::move(data)});
    drop_what_has_left(short_messages);
  } else if (has_left(long_messages.emplace_back(Outgoing{rank, next_tag, std::move(data)}))) {
    long_messages.pop_back();
  }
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
  prod_until(message.sender.rank, [&] { return has_ended(request); });
  return data;
}

void run_collective(const Collective& collective, const Communicator& /*comm*/) {
  // The queue stands still inside the library, and another member may be waiting for a message.
  if (!short_messages.empty()) {
    prod_until(short_messages.front().rank, [] { return short_messages.empty(); });
  }
  checked(collective.library_call());
}

void start_clock() {}
void charge_computation() {}
double virtual_seconds() {
  return 0;
}
void record_clock() {}

}  // namespace parlabs::mpiwatch::transport

// Open MPI calls this while it waits. A rank that slept there uses next to no CPU time, however
// many cores there are and however long a busy machine keeps the other ranks from running.
extern "C" int sched_yield() noexcept {
  const timespec nap{0, 50'000};
  nanosleep(&nap, nullptr);
  return 0;
}
