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
#include "mpiwatch/calls/unchecked.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch::transport {

struct Port {
  sem_t bell;
};

namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

struct Outgoing {
  Bytes data;
  MPI_Request request = MPI_REQUEST_NULL;
};

std::span<Port* const> all_ports;
// The data that is too long for the board travels here, each under a tag of its own, since the
// board has decided the matches already.
MPI_Comm data_comm = MPI_COMM_NULL;
int next_tag = 0;
MPI_Request never_matched = MPI_REQUEST_NULL;  // testing it lets the library work
std::deque<Outgoing> outgoing;

// A rank that waits first passes its core on, for this long. Most waits are shorter than it takes
// to fall asleep and be woken.
constexpr Clock::duration eager_time = 40us;
Clock::time_point busy_until;
Clock::time_point library_eager_until;
bool only_testing = false;

// Beside a busy process, that gives away a whole time slice, while a sleeper is woken at once. So
// slow turns may take up only a tenth of the time. False if it is time to sleep.
bool pass_core_on(Clock::time_point until) {
  constexpr Clock::duration slow_turn = 300us;
  constexpr Clock::duration grace = 20ms;
  const Clock::time_point before = Clock::now();
  if (before < busy_until || before > until) return false;
  syscall(SYS_sched_yield);
  const Clock::duration turn = std::min<Clock::duration>(Clock::now() - before, 10ms);
  if (turn > slow_turn) busy_until = std::max(busy_until, before - grace) + 10 * turn;
  return true;
}

void nap(std::chrono::nanoseconds length) {
  const timespec time{0, length.count()};
  nanosleep(&time, nullptr);
}

bool has_ended(MPI_Request& request) {
  int done = 0;
  only_testing = true;
  PMPI_Test(&request, &done, MPI_STATUS_IGNORE);
  only_testing = false;
  return done != 0;
}

// Open MPI moves data only while the ranks at both ends are inside the library.
void make_progress() {
  has_ended(never_matched);
  while (!outgoing.empty() && has_ended(outgoing.front().request)) outgoing.pop_front();
}

bool needs_progress() {
  return !outgoing.empty() || uses_unchecked_calls();
}

bool hears_bell_soon(sem_t* bell) {
  const Clock::time_point until = Clock::now() + eager_time;
  do {
    if (needs_progress()) make_progress();
    if (sem_trywait(bell) == 0) return true;
  } while (pass_core_on(until));
  return false;
}

// When a run is stopped at a limit, the lines that matter are those of the ranks that are awake.
bool wait_for_bell(const timespec* deadline) {
  sem_t* bell = &all_ports[world_rank()]->bell;
  if (hears_bell_soon(bell)) return true;
  sigset_t position;
  sigemptyset(&position);
  sigaddset(&position, position_signal);
  pthread_sigmask(SIG_BLOCK, &position, nullptr);
  const int result = deadline == nullptr ? sem_wait(bell) : sem_timedwait(bell, deadline);
  pthread_sigmask(SIG_UNBLOCK, &position, nullptr);
  make_progress();
  return result == 0;
}

// Naps for longer and longer, and has the rank at the other end work in between.
void prod_until_ended(int other_end, MPI_Request& request) {
  constexpr double long_nap = 100e-6;
  constexpr double longest_nap = 2e-3;
  for (double nap = 20e-6; !has_ended(request); nap = std::min(1.05 * nap, longest_nap)) {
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

// Another rank's one-sided call may need this one's help, and does not ring.
void sleep() {
  constexpr double longest_nap = 500e-6;
  if (uses_unchecked_calls()) {
    sleep_for(longest_nap);
  } else {
    wait_for_bell(nullptr);
  }
}

bool sleep_for(double seconds) {
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);  // glibc 2.28, still on clusters, waits on no other
  const std::int64_t nanoseconds = deadline.tv_nsec + static_cast<std::int64_t>(seconds * 1e9);
  deadline = {deadline.tv_sec + nanoseconds / std::nano::den, nanoseconds % std::nano::den};
  return wait_for_bell(&deadline);
}

// A loop that does little but poll naps now and then, so that waiting takes little CPU time. On a
// busy machine the wait may be long through no fault of the program, and the naps grow.
void yield() {
  constexpr int polls_for_each_nap = 64;
  constexpr Clock::duration shortest_nap = 150us;
  static int polls = 0;
  static std::uint64_t news = 0;
  static Clock::duration length = shortest_nap;
  static Clock::time_point last_nap;
  if (needs_progress()) make_progress();
  pass_core_on(Clock::time_point::max());
  if (++polls % polls_for_each_nap != 0) return;
  const Clock::time_point now = Clock::now();
  const std::uint64_t old_news = std::exchange(news, board().news(world_rank()));
  const bool starves = now < busy_until && now - last_nap < 100us && news == old_news;
  length = starves ? std::min<Clock::duration>(length + shortest_nap, 1ms) : shortest_nap;
  if (now - last_nap < 500us) nap(length);
  make_progress();
  last_nap = Clock::now();
}

void announce(int /*rank*/) {}

std::uint64_t dispatch(int rank, Bytes data) {
  next_tag = next_tag % (1 << 30) + 1;
  Outgoing& message = outgoing.emplace_back(Outgoing{std::move(data)});
  PMPI_Isend(message.data.data(), message.data.size(), MPI_BYTE, rank, next_tag, data_comm,
             &message.request);
  make_progress();
  return next_tag;
}

// One delivery may release a wildcard, and so lead to the next. They queue, and do not nest.
void carry(Transfer transfer) {
  static std::deque<Transfer> queue;
  queue.push_back(transfer);
  if (queue.size() > 1) return;
  for (; !queue.empty(); queue.pop_front()) LockedBoard()->deliver(queue.front());
}

Bytes collect(const Envelope& message) {
  Bytes data(message.contents.bytes());
  MPI_Request request = MPI_REQUEST_NULL;
  PMPI_Irecv(data.data(), data.size(), MPI_BYTE, message.sender.rank, message.ticket, data_comm,
             &request);
  prod_until_ended(message.sender.rank, request);
  return data;
}

void run_collective(const Collective& collective, const Communicator& /*comm*/) {
  if (collective.pattern == Pattern::barrier) return;  // the board has seen all ranks arrive
  library_eager_until = Clock::now() + 5 * eager_time;
  checked(collective.library_call());
}

void start_clock() {}
void charge_computation() {}
double virtual_seconds() {
  return 0;
}
double read_clock() {
  return PMPI_Wtime();
}
void record_clock() {}
void open_journal(int /*ranks*/) {}
void note_call(const Place& /*call*/) {}
void note_end() {}

}  // namespace parlabs::mpiwatch::transport

// Open MPI calls this while it waits. A rank that slept there uses next to no CPU time, however
// many cores there are and however long a busy machine keeps the other ranks from running.
extern "C" int sched_yield() noexcept {
  using namespace parlabs::mpiwatch::transport;
  if (!only_testing && !pass_core_on(library_eager_until)) nap(50us);
  return 0;
}
