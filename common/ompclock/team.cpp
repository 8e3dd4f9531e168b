#include "ompclock/team.hpp"

#include <algorithm>
#include <utility>

#include "ompclock/recorder.hpp"
#include "ompclock/tasks.hpp"

namespace parlabs::ompclock {
namespace {

// Overheads follow the cores in use, so a large team on one core takes only the time of its work.
int cores_under(const Team& team) {
  return std::min(team.size, core_count());
}

// The rest of the team stands by meanwhile.
void spend_together(const Team& team, Nanoseconds time, Construct place) {
  if (recorder != nullptr) recorder->stand_by(now(), now() + time, place);
  spend(time, Delay::overhead, place);
  ledger().book(Delay::overhead, time * (cores_under(team) - 1), place);
}

bool is_outermost(const Team& team) {
  return team.size > 1 && team.active_level == 1;
}

// The end of a region has a count of its own, so it never releases a barrier that some skipped.
void meet(Team& team, int& arrivals, Reason reason) {
  synchronize();
  const std::int64_t passed = team.barriers_passed;
  ++arrivals;
  while (arrivals < team.size || team.unfinished_tasks > 0) {
    run_a_task_or_wait(team, reason);
    if (team.barriers_passed != passed) return;
  }
  arrivals = 0;
  ++team.barriers_passed;
  ++figures().barriers;
  spend_together(team, cost::barrier(cores_under(team)), reason.place);
  const Construct last_task = std::exchange(team.last_task, nullptr);
  if (is_outermost(team)) end_phase({.had_team = true, .last_task = last_task});
  team.idle.wake_all();
}

void run_member(Member& member, const Controls& controls, const std::function<void()>& body) {
  const auto task = std::make_shared<Task>();
  task->member = &member;
  task->controls = controls;
  Task* const outer = std::exchange(running_task(), task.get());
  body();
  meet(*member.team, member.team->at_end,
       {"at the end of this parallel region", member.team->region});
  running_task() = outer;
}

// The program outside all regions is the one member of a team of its own.
[[gnu::cold, gnu::noinline]] Task* make_initial_task() {
  const auto& task = *new std::shared_ptr<Task>(std::make_shared<Task>());
  task->member = new Member{new Team, 0, std::make_shared<Workshare>()};
  task->controls = initial_controls(core_count());
  return task.get();
}

}  // namespace

Task& current_task() {
  Task*& task = running_task();
  if (task == nullptr) task = make_initial_task();
  return *task;
}

int team_size_for(unsigned requested) {
  const Task& task = current_task();
  if (task.member->team->active_level >= task.controls.active_levels) return 1;
  return requested > 0 ? static_cast<int>(requested) : task.controls.team_size;
}

void barrier() {
  Team& team = *current_member().team;
  meet(team, team.at_barrier, {"at this barrier"});
}

extern "C" void GOMP_barrier() {
  barrier();
}

}  // namespace parlabs::ompclock

namespace parlabs::gomp::runtime {

using namespace ompclock;

const char* const name = "the virtual clock";

void run_region(unsigned threads, Body region, const std::function<void()>& body) {
  synchronize();
  const Controls controls = current_task().controls;
  const Member& parent = current_member();
  const int size = team_size_for(threads);
  Team team{.size = size,
            .level = parent.team->level + 1,
            .active_level = parent.team->active_level + (size > 1 ? 1 : 0),
            .parent = &parent,
            .region = region};
  figures().regions += size > 1 ? 1 : 0;
  if (is_outermost(team)) end_phase({});
  spend_together(team, cost::fork(cores_under(team)), region);

  // Only members hold a workshare, so each is freed once all of them have moved on.
  std::vector<Member> members(size, {&team, 0, std::make_shared<Workshare>()});
  int workers = size - 1;
  WaitList master;
  const auto serve = [&](int number) {
    run_member(members[number], controls, body);
    if (--workers == 0) master.wake_all();
  };
  for (int number = 1; number < size; ++number) {
    members[number].number = number;
    start_thread([&serve, number] { serve(number); });
  }
  run_member(members[0], controls, body);
  // They still refer to this frame.
  if (workers > 0) master.wait({"for its team to leave"}, Activity::barrier);
  if (std::ranges::all_of(members, &Member::took_part)) {
    figures().threads = std::max(figures().threads, size);
  }
}

}  // namespace parlabs::gomp::runtime
