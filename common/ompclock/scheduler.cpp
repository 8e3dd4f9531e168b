#include "ompclock/scheduler.hpp"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdlib>
#include <deque>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

#include "driver/record.hpp"
#include "ompclock/thread_storage.hpp"
#include "readwatch/reads.hpp"

namespace parlabs::ompclock {

namespace context = boost::context;

struct Thread {
  int number = 0;  // the OpenMP thread number too, unless regions are nested
  Nanoseconds clock = 0;
  Task* task = nullptr;
  std::function<void()> body{};  // empty while the thread waits in the pool
  bool asleep = false;
  context::fiber fiber{};  // empty while the thread runs
  ThreadStorage storage{};
  readwatch::Reader reader{};
};

namespace {

// A prime, so that the samples of a short loop do not all fall on one of its blocks.
constexpr std::int64_t blocks_per_slice = 1999;
// What a synchronisation costs the host, in blocks, so that a loop of them meets the limit in time.
constexpr std::int64_t steps_per_synchronisation = 16;
constexpr std::size_t stack_bytes = 8 << 20;  // what libgomp gives a thread

std::int64_t blocks_left = blocks_per_slice;

// What a program that asks before the first measurement is told, as libgomp would.
int cores_from_environment() {
  const char* text = std::getenv("OMP_NUM_THREADS");
  return text != nullptr ? std::max(1, std::atoi(text)) : 1;
}

struct Later {
  bool operator()(const Thread* left, const Thread* right) const {
    return std::tie(left->clock, left->number) > std::tie(right->clock, right->number);
  }
};

struct Core {
  Nanoseconds free_at = 0;
};

struct Machine {
  std::deque<Thread> threads{1};
  Thread* current = &threads.front();
  Thread* previous = nullptr;
  std::priority_queue<Thread*, std::vector<Thread*>, Later> ready;
  std::vector<Core> cores = std::vector<Core>(cores_from_environment());
  Core* core = cores.data();  // under the current thread
  std::int64_t steps_left = std::numeric_limits<std::int64_t>::max();
  Figures figures;
  bool deadlocked = false;
  std::vector<Sleeper> sleepers;
};

// Made on first use, because the student's static initialisers may run first. Never destroyed,
// because that would unwind the fibers.
Machine& machine() {
  static Machine& instance = *new Machine;
  return instance;
}

// Books the blocks that have run since the last call.
void end_slice(Machine& m) {
  const std::int64_t blocks = blocks_per_slice - std::exchange(blocks_left, blocks_per_slice);
  m.current->clock += blocks;
  m.figures.blocks += blocks;
  if (m.ready.empty()) m.figures.serial.add_here(blocks);
  m.steps_left -= blocks + steps_per_synchronisation;
  if (m.steps_left >= 0) return;
  record::error(Kind::timeout,
                "the function was still running after far more steps than it needs\n"
                "Look for a loop that never ends, or a thread that spins on a flag nobody sets.",
                {{.note = "still running here", .stack = current_stack()}});
  record::abandon();
}

void switch_to(Machine& m, Thread& next) {
  if (&next == m.current) return;
  m.previous = std::exchange(m.current, &next);
  readwatch::switch_to(next.reader);
  m.previous->storage.hand_over_to(next.storage);
  context::fiber suspended = std::move(next.fiber).resume();
  m.previous->fiber = std::move(suspended);
}

// A fiber's stack can be unwound only from inside, so each sleeper is resumed once to do that.
void visit_next_sleeper(Machine& m) {
  m.deadlocked = true;
  const auto sleeper = std::ranges::find_if(m.threads, &Thread::asleep);
  if (sleeper == m.threads.end()) report_deadlock(m.sleepers);
  sleeper->asleep = false;
  switch_to(m, *sleeper);
}

// Gives the earliest ready thread the core that is free first.
void run_next(Machine& m) {
  if (m.ready.empty()) return visit_next_sleeper(m);
  Thread& next = *m.ready.top();
  m.ready.pop();
  m.core->free_at = m.current->clock;
  m.core = &*std::ranges::min_element(m.cores, {}, &Core::free_at);
  next.clock = std::max(next.clock, m.core->free_at);
  switch_to(m, next);
}

void make_ready(Machine& m, Thread& thread) {
  thread.asleep = false;
  thread.clock = std::max(thread.clock, now());
  m.ready.push(&thread);
}

void meet_readers(Machine& m) {
  m.current->reader.meet(m.figures.serial_read_bytes);
}

// Not a place where threads can wait for each other, unlike synchronize().
void let_earlier_threads_run(Machine& m) {
  end_slice(m);
  if (m.ready.empty() || m.current->clock <= m.ready.top()->clock) return;
  m.ready.push(m.current);
  run_next(m);
}

context::fiber serve(context::fiber&& suspended) {
  Machine& m = machine();
  m.previous->fiber = std::move(suspended);
  for (;;) {
    meet_readers(m);
    m.current->body();
    m.current->body = nullptr;
    end_slice(m);
    run_next(m);
  }
}

// The lowest number first, so that a thread finds its threadprivate data again in the next region.
Thread& idle_thread(Machine& m) {
  const auto idle = std::find_if(m.threads.begin() + 1, m.threads.end(),
                                 [](const Thread& thread) { return !thread.body; });
  if (idle != m.threads.end()) return *idle;
  const int number = static_cast<int>(m.threads.size());
  return m.threads.emplace_back(
      Thread{.number = number,
             .fiber = {std::allocator_arg, context::protected_fixedsize_stack(stack_bytes), serve},
             .storage = ThreadStorage::fresh(),
             .reader = {number}});
}

}  // namespace

void restart_scheduler(int cores, std::int64_t step_limit) {
  Machine& m = machine();
  for (Thread& thread : m.threads) {
    thread.clock = 0;
    thread.reader = {thread.number};
  }
  readwatch::switch_to(m.current->reader);
  readwatch::forget_holders();
  m.cores.assign(cores, {});
  m.core = m.cores.data();
  m.steps_left = step_limit;
  m.figures = {};
  blocks_left = blocks_per_slice;
}

int core_count() {
  return static_cast<int>(machine().cores.size());
}

Figures& figures() {
  return machine().figures;
}

std::vector<std::int64_t> gathered_bytes() {
  std::vector<std::int64_t> bytes;
  for (const Thread& thread : machine().threads) bytes.push_back(thread.reader.gathered_bytes);
  return bytes;
}

const Thread* current_thread() {
  return machine().current;
}

Task*& running_task() {
  return machine().current->task;
}

Nanoseconds now() {
  return machine().current->clock + blocks_per_slice - blocks_left;
}

void start_thread(std::function<void()> body) {
  Thread& thread = idle_thread(machine());
  thread.body = std::move(body);
  make_ready(machine(), thread);
}

void synchronize() {
  let_earlier_threads_run(machine());
  meet_readers(machine());
}

void work(std::int64_t blocks) {
  blocks_left -= blocks;
  if (blocks_left <= 0) let_earlier_threads_run(machine());
}

void spend(Nanoseconds overhead) {
  machine().current->clock += overhead;
}

void WaitList::wait(Reason reason) {
  Machine& m = machine();
  end_slice(m);
  m.current->asleep = true;
  threads_.push_back(m.current);
  run_next(m);
  if (!m.deadlocked) return meet_readers(m);
  m.sleepers.push_back({m.current->number, reason.text, stack_for(reason)});
  visit_next_sleeper(m);
}

const Thread* WaitList::wake_first() {
  if (threads_.empty()) return nullptr;
  Thread* first = threads_.front();
  threads_.erase(threads_.begin());
  make_ready(machine(), *first);
  return first;
}

void WaitList::wake_all() {
  for (Thread* thread : threads_) make_ready(machine(), *thread);
  threads_.clear();
}

}  // namespace parlabs::ompclock

// -fsanitize-coverage=trace-pc calls this in every basic block of the student's code.
extern "C" void __sanitizer_cov_trace_pc() {
  using namespace parlabs::ompclock;
  if (--blocks_left <= 0) let_earlier_threads_run(machine());
}
