#include "ompclock/tasks.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "ompclock/gomp/unsupported.hpp"
#include "ompclock/team.hpp"

namespace parlabs::ompclock {
namespace {

// Beyond this many tasks a member, libgomp runs a new task at once.
constexpr int backlog_per_member = 64;

void enqueue(Team& team, std::shared_ptr<Task> task) {
  team.ready_tasks.push_back(std::move(task));
  team.idle.wake_all();
}

void run(Task& task) {
  task.member = &current_member();
  task.member->took_part = true;
  Task* const suspended = std::exchange(running_task(), &task);
  task.closure.body(task.closure.data.get());
  synchronize();
  running_task() = suspended;

  Team& team = *task.member->team;
  task.finished = true;
  for (std::shared_ptr<Task>& successor : std::exchange(task.successors, {})) {
    if (--successor->unfinished_predecessors == 0 && successor->deferred) {
      enqueue(team, std::move(successor));
    }
  }
  --task.parent->unfinished_children;
  if (task.group) --task.group->unfinished_tasks;
  --team.unfinished_tasks;
  team.idle.wake_all();
}

bool descends_from(const Task* task, const Task* ancestor) {
  while (task != nullptr && task != ancestor) task = task->parent.get();
  return task != nullptr;
}

// The oldest task or, for a thread that waits inside `ancestor`, its newest descendant: the
// standard allows that thread no other.
std::shared_ptr<Task> take_task(Team& team, const Task* ancestor) {
  auto& queue = team.ready_tasks;
  auto found = queue.begin();
  if (ancestor != nullptr) {
    const auto newest = std::find_if(queue.rbegin(), queue.rend(), [&](const auto& task) {
      return descends_from(task.get(), ancestor);
    });
    found = newest == queue.rend() ? queue.end() : std::prev(newest.base());
  }
  if (found == queue.end()) return nullptr;
  std::shared_ptr<Task> task = std::move(*found);
  queue.erase(found);
  return task;
}

void run_tasks_until(const Task* ancestor, Reason reason, const std::function<bool()>& done) {
  Team& team = *current_member().team;
  while (!done()) {
    if (const std::shared_ptr<Task> task = take_task(team, ancestor)) {
      team.task_queue.update();
      run(*task);
    } else {
      team.idle.wait(reason);
    }
  }
}

void wait_for_tasks(const int& unfinished) {
  synchronize();
  run_tasks_until(&current_task(), {"for its tasks"}, [&] { return unfinished == 0; });
}

void order_after(const std::weak_ptr<Task>& earlier, const std::shared_ptr<Task>& task) {
  const std::shared_ptr<Task> predecessor = earlier.lock();
  if (!predecessor || predecessor->finished || predecessor == task) return;
  predecessor->successors.push_back(task);
  ++task->unfinished_predecessors;
}

// The list is {count, writers, addresses...} or, since OpenMP 5.0, {0, count, writers, mutually
// exclusive writers, readers, addresses..., depend objects...}. Writers come first.
void add_dependences(const std::shared_ptr<Task>& task, void* const* list) {
  const auto number = [list](int index) { return reinterpret_cast<std::uintptr_t>(list[index]); };
  const bool long_form = number(0) == 0;
  const std::size_t count = number(long_form ? 1 : 0);
  if (count == 0) return;
  const std::size_t writers = long_form ? number(2) + number(3) : number(1);
  if (long_form && writers + number(4) != count) gomp::unsupported("depend(depobj)");
  void* const* addresses = list + (long_form ? 5 : 2);
  for (std::size_t i = 0; i < count; ++i) {
    Accessors& accessors = task->parent->accessors[addresses[i]];
    order_after(accessors.writer, task);
    if (i < writers) {
      for (const std::weak_ptr<Task>& reader : accessors.readers) order_after(reader, task);
      accessors = {task, {}};
    } else {
      accessors.readers.push_back(task);
    }
  }
}

}  // namespace

void run_any_tasks_until(Reason reason, const std::function<bool()>& done) {
  run_tasks_until(nullptr, reason, done);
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
  const auto task = std::make_shared<Task>();
  task->controls = parent.controls;
  task->parent = parent.shared_from_this();
  task->group = parent.group;
  task->closure = std::move(closure);
  task->final = parent.final || final;
  task->deferred = deferrable && !parent.final && team.size > 1 &&
                   team.unfinished_tasks <= backlog_per_member * team.size;
  spend(cost::task);
  if (task->deferred) team.task_queue.update();

  ++parent.unfinished_children;
  if (task->group) ++task->group->unfinished_tasks;
  ++team.unfinished_tasks;
  if (dependences != nullptr) add_dependences(task, dependences);
  if (!task->deferred) {
    wait_for_tasks(task->unfinished_predecessors);
    run(*task);
  } else if (task->unfinished_predecessors == 0) {
    enqueue(team, task);
  }
}

}  // namespace parlabs::gomp::runtime
