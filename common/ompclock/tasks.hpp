// Explicit tasks: a queue for each team, which its members serve whenever they would wait.
#pragma once

#include <functional>

#include "ompclock/deadlock.hpp"

namespace parlabs::ompclock {

// `done` is asked again after every event of the current team.
void run_any_tasks_until(Reason reason, const std::function<bool()>& done);

}  // namespace parlabs::ompclock
