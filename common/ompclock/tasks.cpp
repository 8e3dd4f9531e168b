#include "ompclock/tasks.hpp"

#include <algorithm>
#include <utility>

#include "ompclock/gomp/dependences.hpp"
#include "ompclock/team.hpp"

namespace parlabs::ompclock {
namespace {

// Beyond this many tasks a member, libgomp runs a new task at once.
constexpr int backlog_per_member = 64;

// The caller has synchronised. `rivals` are idle members that a new task draws to the lock in vain.
void visit_queue(Team& team, Construct place, int rivals = 0) {
  const bool changes_hands = team.task_queue.held_by_another_thread();
  figures().handovers += changes_hands ? 1 : 0;
  const Nanoseconds crowd = rivals * cost::queue_transfer;
  const Nanoseconds delay = team.task_queue.claim(cost::queue_transfer, crowd + cost::queue_visit);
  spend(delay + cost::queue_visit, Delay::overhead, place);
  // Members that stand idle while the queue is busy do so because of it.
  const Nanoseconds busy = crowd + (changes_hands ? cost::queue_transfer : 0);
  ledger().book(Delay::overhead, busy * team.idle.size(), place);
}

bool descends_from(const Task* task, const Task* ancestor) {
  while (task != nullptr && task->generation > ancestor->generation) task = task->parent.get();
  return task == ancestor;
}

// Wakes the first of the members asleep in a task for whom `is_due` holds.
template <class Condition>
bool wake_a_task_wait(Team& team, Condition is_due) {
  const auto due = std::ranges::find_if(team.task_waits, is_due);
  if (due == team.task_waits.end()) return false;
  (*due)->sleep.wake_for_task();
  team.task_waits.erase(due);
  return true;
}

// The news takes a moment to reach another core, so a parent that waits at once gets its last
// child. If it lost both halves of its work, it could only sleep while others had two tasks to run.
void enqueue(Team& team, std::shared_ptr<Task> task) {
  const Task* added = team.ready_tasks.emplace_back(std::move(task)).get();
  if (team.idle.wake_for_task() != nullptr) return;
  wake_a_task_wait(team, [=](const TaskWait* wait) { return descends_from(added, wait->task); });
}

void run_body(Task& task) {
  Task*& running = running_task();
  task.member = running->member;
  task.member->took_part = true;
  Task* const suspended = std::exchange(running, &task);
  task.closure.body(task.closure.data.get());
  running = suspended;
}

// Without this, tasks that each leave the rest of a list to a child would form one endless chain.
void retire(Task& task) {
  task.finished = true;
  while (task.parent->finished) task.parent = task.parent->parent;
}

void run_from_queue(Team& team, Task& task) {
  const Construct place = task.closure.body;
  visit_queue(team, place);
  run_body(task);
  synchronize();
  visit_queue(team, place);
  for (std::shared_ptr<Task>& successor : std::exchange(task.successors, {})) {
    if (--successor->unfinished_predecessors == 0 && successor->deferred) {
      enqueue(team, std::move(successor));
    }
  }
  --task.parent->unfinished_children;
  if (task.group) --task.group->unfinished_tasks;
  --team.unfinished_tasks;
  team.last_task = place;
  retire(task);
  while (wake_a_task_wait(team, [](const TaskWait* wait) { return *wait->unfinished == 0; })) {
  }
}

// Meanwhile it runs the newest descendants of its task: the standard allows it no others.
void wait_for_tasks(const int& unfinished) {
  synchronize();
  TaskWait wait{&current_task(), &unfinished};
  Team& team = *wait.task->member->team;
  auto& queue = team.ready_tasks;
  while (unfinished > 0) {
    const auto newest = std::find_if(queue.rbegin(), queue.rend(), [&](const auto& task) {
      return descends_from(task.get(), wait.task);
    });
    if (newest == queue.rend()) {
      team.task_waits.push_back(&wait);
      wait.sleep.wait({"for its tasks"}, Activity::no_task);
      continue;
    }
    const std::shared_ptr<Task> task = std::move(*newest);
    queue.erase(std::prev(newest.base()));
    run_from_queue(team, *task);
  }
}

void defer(Team& team, std::shared_ptr<Task> task) {
  const Construct place = task->closure.body;
  const bool wakes_nobody = task->closure.in_batch || task->unfinished_predecessors > 0;
  const int idle = wakes_nobody ? 0 : std::min(team.without_task, core_count() - 1);
  if (idle > 0) {
    spend(cost::wake_up, Delay::overhead, place);
    ledger().book(Delay::overhead, cost::wake_up * idle, place);
    let_earlier_threads_run();
  }
  visit_queue(team, place, std::max(0, idle - 1));
  if (idle > 0) let_earlier_threads_run();  // they must not find the task before it is there
  ++task->parent->unfinished_children;
  if (task->group) ++task->group->unfinished_tasks;
  ++team.unfinished_tasks;
  task->deferred = true;
  if (task->unfinished_predecessors == 0) enqueue(team, std::move(task));
}

void order_after(const std::weak_ptr<Task>& earlier, const std::shared_ptr<Task>& task) {
  const std::shared_ptr<Task> predecessor = earlier.lock();
  if (!predecessor || predecessor->finished || predecessor == task) return;
  predecessor->successors.push_back(task);
  ++task->unfinished_predecessors;
}

void add_dependences(const std::shared_ptr<Task>& task, void* const* list) {
  gomp::for_each_dependence(list, [&](void* address, bool writes) {
    Accessors& accessors = task->parent->accessors[address];
    order_after(accessors.writer, task);
    auto& readers = accessors.readers;
    if (writes) {
      for (const std::weak_ptr<Task>& reader : readers) order_after(reader, task);
      accessors = {task, {}};
      return;
    }
    // A variable that is only ever read would keep the memory of every task.
    if (readers.size() == readers.capacity()) {
      std::erase_if(readers, [](const auto& reader) { return reader.expired(); });
    }
    readers.push_back(task);
  });
}

}  // namespace

void run_a_task_or_wait(Team& team, Reason reason) {
  if (team.ready_tasks.empty()) {
    ++team.without_task;
    team.idle.wait(reason, Activity::barrier);
    --team.without_task;
    return;
  }
  const std::shared_ptr<Task> oldest = std::move(team.ready_tasks.front());
  team.ready_tasks.pop_front();
  run_from_queue(team, *oldest);
}

extern "C" {

void GOMP_taskwait() {
  wait_for_tasks(current_task().unfinished_children);
}

void GOMP_taskyield() {
  synchronize();
}

void GOMP_taskgroup_start() {
  std::shared_ptr<TaskGroup>& group = current_task().group;
  group = std::make_shared<TaskGroup>(TaskGroup{.outer = group});
}

void GOMP_taskgroup_end() {
  std::shared_ptr<TaskGroup>& group = current_task().group;
  wait_for_tasks(group->unfinished_tasks);
  group = group->outer;
}

}  // extern "C"
}  // namespace parlabs::ompclock

namespace parlabs::gomp::runtime {

using namespace ompclock;

void spawn(Closure closure, bool deferrable, bool final, void** dependences) {
  Task& parent = current_task();
  Team& team = *parent.member->team;
  auto task = std::make_shared<Task>();
  task->controls = parent.controls;
  task->parent = parent.shared_from_this();
  task->generation = parent.generation + 1;
  task->group = parent.group;
  task->closure = std::move(closure);
  task->final = parent.final || final;
  const bool deferred = deferrable && !parent.final && team.level > 0 &&
                        team.unfinished_tasks <= backlog_per_member * team.size;
  if ((deferred && !task->closure.in_batch) || dependences != nullptr) synchronize();
  if (dependences != nullptr) {
    spend(cost::dependences, Delay::overhead, task->closure.body);
    add_dependences(task, dependences);
  }
  if (deferred) return defer(team, std::move(task));

  spend(cost::task_run_at_once, Delay::overhead, task->closure.body);
  if (task->unfinished_predecessors > 0) wait_for_tasks(task->unfinished_predecessors);
  run_body(*task);
  retire(*task);
}

}  // namespace parlabs::gomp::runtime
