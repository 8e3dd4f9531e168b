#include "ompclock/scheduler.hpp"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdlib>
#include <deque>
#include <limits>
#include <queue>
#include <string>
#include <utility>
#include <vector>

#include "driver/entry.hpp"
#include "driver/record.hpp"
#include "ompclock/recorder.hpp"
#include "ompclock/thread_storage.hpp"
#include "readwatch/reads.hpp"

namespace parlabs::ompclock {

namespace context = boost::context;

struct Thread {
  int number = 0;
  Nanoseconds clock = 0;
  Nanoseconds cpu_time = 0;
  Task* task = nullptr;
  std::function<void()> body{};
  bool asleep = false;
  Thread* next_asleep = nullptr;  // in its WaitList
  context::fiber fiber{};         // empty while the thread runs
  ThreadStorage storage{};
  readwatch::Reader reader{};
};

// A prime, so that the samples of a short loop do not all fall on one of its blocks.
constexpr std::int64_t blocks_per_slice = 1999;

// counting.h uses these two. The count runs on across synchronisations and threads, so that slices
// end evenly all over the code.
std::int64_t blocks_left asm("ompclock.blocks_left") = blocks_per_slice;
[[gnu::noinline]] void end_slice() asm("ompclock.end_slice");

namespace {

// What a synchronisation costs the host, in blocks, so that a loop of them meets the limit in time.
constexpr std::int64_t steps_per_synchronisation = 16;
// A sleep costs the host nothing, but a loop of them has to meet the limit too.
constexpr Nanoseconds sleep_per_step = 100;
// Eight times what libgomp gives a thread, for programs that ask for more. Only used pages count.
constexpr std::size_t stack_bytes = 64 << 20;

std::int64_t left_when_booked = blocks_per_slice;

// What a program that asks before the first measurement is told, as libgomp would.
int cores_from_environment() {
  const char* text = std::getenv("OMP_NUM_THREADS");
  return text != nullptr ? std::max(1, std::atoi(text)) : 1;
}

struct Turn {
  Nanoseconds clock;
  Thread* thread;

  bool operator<(const Turn& other) const {
    return clock != other.clock ? clock < other.clock : thread->number < other.thread->number;
  }
  bool operator>(const Turn& other) const { return other < *this; }
};

// In a heap with the least on top.
template <class Item>
void replace_top(std::vector<Item>& heap, Item item) {
  std::size_t at = 0;
  for (std::size_t child = 1; child < heap.size(); child = 2 * at + 1) {
    child += child + 1 < heap.size() && heap[child + 1] < heap[child] ? 1 : 0;
    if (!(heap[child] < item)) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = item;
}

struct Machine {
  std::deque<Thread> threads{1};
  Thread* current = &threads.front();
  Thread* previous = nullptr;
  std::vector<Turn> ready;  // a heap
  // The lowest number first, so that a thread finds its threadprivate data in the next region.
  std::priority_queue<int, std::vector<int>, std::greater<>> pool;
  // A heap of the times at which the cores are free. The current thread has the one on top.
  std::vector<Nanoseconds> cores = std::vector<Nanoseconds>(cores_from_environment());
  std::int64_t steps_left = std::numeric_limits<std::int64_t>::max();
  Figures figures;
  Ledger ledger;
  bool deadlocked = false;
  std::vector<Sleeper> sleepers;
};

Machine* the_machine = nullptr;

[[gnu::cold, gnu::noinline]] void make_machine() {
  the_machine = new Machine;
}

// Made on first use, because the student's static initialisers may run first. Never destroyed,
// because that would unwind the fibers.
Machine& machine() {
  if (the_machine == nullptr) make_machine();
  return *the_machine;
}

[[noreturn, gnu::cold, gnu::noinline]] void report_step_limit() {
  const std::string what =
      whole_program_seconds() ? "the program was still running at its limit of virtual time"
                              : "the function was still running after far more steps than it needs";
  record::error(
      Kind::timeout,
      what + "\nLook for a loop that never ends, or a thread that spins on a flag nobody sets.",
      {{.note = "still running here", .stack = current_stack()}});
  record::abandon();
}

void take_steps(Machine& m, std::int64_t steps) {
  m.steps_left -= steps;
  if (m.steps_left < 0) report_step_limit();
}

std::int64_t unbooked_blocks() {
  return left_when_booked - blocks_left;
}

void book_blocks(Machine& m) {
  const std::int64_t blocks = unbooked_blocks();
  left_when_booked = blocks_left;
  m.current->clock += blocks;
  m.current->cpu_time += blocks;
  m.figures.blocks += blocks;
  m.figures.serial_blocks += m.ready.empty() ? blocks : 0;
  m.ledger.book_work(m.current->number, blocks, m.ready.empty());
  take_steps(m, blocks + steps_per_synchronisation);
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
[[gnu::cold, gnu::noinline]] void visit_next_sleeper(Machine& m) {
  m.deadlocked = true;
  const auto sleeper = std::ranges::find_if(m.threads, &Thread::asleep);
  if (sleeper == m.threads.end()) report_deadlock(m.sleepers);
  sleeper->asleep = false;
  switch_to(m, *sleeper);
}

[[gnu::cold, gnu::noinline]] void join_deadlock(Machine& m, Reason reason) {
  if (recorder != nullptr) recorder->note_deadlock(m.current->number);
  m.sleepers.push_back({m.current->number, reason.text, stack_for(reason.place)});
  visit_next_sleeper(m);
}

// Frees the current thread's core at `time`, and gives `next` the one that is free first.
void hand_over(Machine& m, Nanoseconds time, Thread& next) {
  replace_top(m.cores, time);
  const Nanoseconds ready = std::exchange(next.clock, std::max(next.clock, m.cores.front()));
  if (recorder != nullptr) recorder->give_core(next.number, ready, next.clock);
  switch_to(m, next);
}

void run_next(Machine& m, Nanoseconds time) {
  if (m.ready.empty()) return visit_next_sleeper(m);
  Thread& next = *m.ready.front().thread;
  const Turn last = m.ready.back();
  m.ready.pop_back();
  if (!m.ready.empty()) replace_top(m.ready, last);
  hand_over(m, time, next);
}

void make_ready(Machine& m, Thread& thread, Nanoseconds delay = 0) {
  thread.asleep = false;
  thread.clock = std::max(thread.clock, now() + delay);
  m.ready.push_back({thread.clock, &thread});
  std::ranges::push_heap(m.ready, std::greater());
}

void begin_wait(Machine& m, Activity cause, Construct place = nullptr) {
  if (recorder != nullptr) recorder->begin_wait(m.current->number, m.current->clock, cause, place);
}

void end_wait(Machine& m) {
  if (recorder != nullptr) recorder->end_wait(m.current->number, m.current->clock);
}

void meet_readers(Machine& m) {
  m.current->reader.meet(m.figures.serial_read_bytes);
}

void take_turns(Machine& m) {
  book_blocks(m);
  if (m.ready.empty() || m.current->clock <= m.ready.front().clock) return;
  Thread& next = *m.ready.front().thread;
  replace_top(m.ready, {m.current->clock, m.current});
  hand_over(m, m.current->clock, next);
}

// Once the others have caught up, since only then does it show how many of them were working.
void sample_work(Machine& m, Nanoseconds time) {
  if (m.cores.size() > 1) m.ledger.sample_work(time, static_cast<int>(m.ready.size()) + 1);
}

context::fiber serve(context::fiber&& suspended) {
  Machine& m = machine();
  m.previous->fiber = std::move(suspended);
  for (;;) {
    end_wait(m);
    meet_readers(m);
    m.current->body();
    m.pool.push(m.current->number);
    book_blocks(m);
    begin_wait(m, Activity::no_team);
    run_next(m, m.current->clock);
  }
}

Thread& idle_thread(Machine& m) {
  if (!m.pool.empty()) {
    Thread& idle = m.threads[m.pool.top()];
    m.pool.pop();
    return idle;
  }
  const int number = static_cast<int>(m.threads.size());
  return m.threads.emplace_back(
      Thread{.number = number,
             .fiber = {std::allocator_arg, context::protected_fixedsize_stack(stack_bytes), serve},
             .storage = ThreadStorage::fresh(),
             .reader = {number}});
}

}  // namespace

void end_slice() {
  Machine& m = machine();
  const std::int64_t length = blocks_per_slice - blocks_left;
  blocks_left += length;
  left_when_booked += length;
  take_turns(m);
  sample_work(m, length);
}

void restart_scheduler(int cores, std::int64_t step_limit) {
  Machine& m = machine();
  for (Thread& thread : m.threads) {
    thread.clock = thread.cpu_time = 0;
    thread.reader = {thread.number};
  }
  readwatch::switch_to(m.current->reader);
  m.cores.assign(cores, 0);
  m.steps_left = step_limit;
  m.figures = {};
  m.ledger = {};
  blocks_left = left_when_booked = blocks_per_slice;
}

int core_count() {
  return static_cast<int>(machine().cores.size());
}

Figures& figures() {
  return machine().figures;
}

Figures final_figures() {
  Machine& m = machine();
  meet_readers(m);
  Figures figures = m.figures;
  figures.elapsed = now();
  figures.losses = m.ledger.losses();
  for (const Thread& thread : m.threads) {
    figures.gathered_bytes.push_back(thread.reader.gathered_bytes);
    figures.writing_threads += thread.reader.wrote ? 1 : 0;
  }
  return figures;
}

const Thread* current_thread() {
  return machine().current;
}

Task*& running_task() {
  return machine().current->task;
}

int thread_number() {
  return machine().current->number;
}

Nanoseconds now() {
  return machine().current->clock + unbooked_blocks();
}

Nanoseconds cpu_time() {
  return figures().blocks + figures().overhead + unbooked_blocks();
}

Nanoseconds thread_cpu_time() {
  return machine().current->cpu_time + unbooked_blocks();
}

void start_thread(std::function<void()> body) {
  Thread& thread = idle_thread(machine());
  thread.body = std::move(body);
  make_ready(machine(), thread);
}

void stop_other_threads() {
  machine().ready.clear();
}

[[gnu::flatten]] void synchronize() {
  Machine& m = machine();
  take_turns(m);
  meet_readers(m);
}

[[gnu::flatten]] void let_earlier_threads_run() {
  take_turns(machine());
}

void work(std::int64_t blocks) {
  blocks_left -= blocks;
  if (blocks_left <= 0) end_slice();
}

void spend(Nanoseconds time, Delay delay, Construct place) {
  Machine& m = machine();
  if (recorder != nullptr) recorder->lose(m.current->number, now(), time, delay, place);
  m.current->clock += time;
  m.current->cpu_time += time;
  m.figures.overhead += time;
  m.ledger.book(delay, time, place);
}

// To the ledger a sleep is work, for which it stands in a program that shows a schedule.
void sleep_for(Nanoseconds time) {
  Machine& m = machine();
  take_turns(m);
  take_steps(m, time / sleep_per_step);
  m.ledger.book_work(m.current->number, time, m.ready.empty());
  const Nanoseconds start = m.current->clock;
  m.current->clock += time;
  make_ready(m, *m.current);
  run_next(m, start);
  sample_work(m, time);
}

Ledger& ledger() {
  return machine().ledger;
}

void end_phase(Ledger::End end) {
  book_blocks(machine());
  const Ledger::Phase phase = ledger().end_phase(now(), core_count(), end);
  if (recorder != nullptr) recorder->end_phase(now(), phase);
}

[[gnu::flatten]] void WaitList::wait(Reason reason, Activity cause) {
  Machine& m = machine();
  book_blocks(m);
  m.current->asleep = true;
  (size_++ == 0 ? first_ : last_->next_asleep) = m.current;
  last_ = m.current;
  begin_wait(m, cause, reason.place);
  run_next(m, m.current->clock);
  if (m.deadlocked) return join_deadlock(m, reason);
  end_wait(m);
  meet_readers(m);
}

void WaitList::wait_for_lock(Reason reason) {
  const Nanoseconds start = now();
  wait(reason, Activity::lock);
  ledger().book(Delay::lock, now() - start);
}

const Thread* WaitList::wake_first(Nanoseconds delay) {
  if (size_ == 0) return nullptr;
  --size_;
  Thread* first = std::exchange(first_, first_->next_asleep);
  make_ready(machine(), *first, delay);
  return first;
}

const Thread* WaitList::wake_for_task() {
  const Thread* woken = wake_first(cost::transfer);
  if (recorder != nullptr && woken != nullptr) recorder->wake_for_task(woken->number);
  return woken;
}

void WaitList::wake_all() {
  while (size_ > 0) wake_first();
}

}  // namespace parlabs::ompclock

// -fsanitize-coverage=trace-pc calls this in every basic block, where counting.h does not step in.
extern "C" void __sanitizer_cov_trace_pc() {
  using namespace parlabs::ompclock;
  if (--blocks_left <= 0) end_slice();
}
