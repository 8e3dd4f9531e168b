// Doing several things at once, with a bound on the commands that run together.
#pragma once

#include <functional>
#include <vector>

namespace parlabs {

// Held while a command runs. The bound keeps a grading's memory the same on any machine.
class ProcessSlot {
 public:
  ProcessSlot();
  ProcessSlot(const ProcessSlot&) = delete;
  ProcessSlot& operator=(const ProcessSlot&) = delete;
  ~ProcessSlot();
};

using Tasks = std::vector<std::function<void()>>;

// Returns when all have ended, and then throws what the first one to fail in the list threw.
void run_together(const Tasks& tasks);

}  // namespace parlabs
