// Pthreads: in every stage the threads take turns, in an order that repeats on any machine.
#include "models/pthreads.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "models/model.hpp"
#include "models/races.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

Recipe with_turns(Recipe recipe) {
  append(recipe.student_flags, {"-fsanitize-coverage=trace-pc", "-fno-openmp"});
  append(recipe.runtimes, {"turns"});
  recipe.link_flags.push_back(
      wrapping({"__cxa_guard_acquire", "__cxa_guard_release", "__cxa_guard_abort"}));
  return with_thread_watch(std::move(recipe));
}

Stage race_stage_with_turns() {
  Stage stage = race_stage();
  std::ranges::replace(stage.recipe.runtimes, std::string("racewatch_model"),
                       std::string("turns_race_check"));
  stage.recipe = with_turns(stage.recipe);
  return stage;
}

}  // namespace

Recipe with_thread_watch(Recipe recipe) {
  append(recipe.student_flags, {"-fno-omit-frame-pointer"});
  std::erase(recipe.runtimes, "portable_threads");  // the race check has it already
  append(recipe.runtimes, {"threadwatch", "portable_threads"});
  recipe.link_flags.push_back(wrapping(
      {"sem_init", "sem_destroy", "sem_wait", "sem_timedwait", "sem_trywait", "sem_post"}));
  return recipe;
}

Model pthreads_model() {
  const Stage checked{with_memory_checks(with_turns({}))};
  return {
      .checked = checked,
      .races = stage_or_fault(race_stage_with_turns),
      .clock = checked,
      .has_views = false,
      .clock_note = "Steps are counted while the threads take turns (docs/pthreads.md)",
      .bans = {
          {{"syscall",   "fork",      "pipe",           "pipe2",           "socketpair", "eventfd",
            "timerfd_*", "poll",      "ppoll",          "select",          "pselect",    "epoll_*",
            "pause",     "sigwait*",  "sigtimedwait",   "sigsuspend",      "semop",      "msgrcv",
            "mq_*",      "flockfile", "pthread_cancel", "pthread_*join_np"},
           "The grader cannot follow a thread that waits or is stopped in that way. Use "
           "mutexes, semaphores, condition variables and joins."}}};
}

}  // namespace parlabs
