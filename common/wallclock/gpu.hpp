// What the driver's model for a real GPU and its timed launches share.
#pragma once

#include <cuda_runtime_api.h>

#include <string_view>

namespace parlabs::wallclock {

// Ends the run unless `result` is a success: as a crash if a kernel or its launch is to blame, and
// otherwise as `unsupported`, which the judge takes for a fault of the machine.
void require(cudaError_t result);

[[noreturn]] void give_up(std::string_view why);

// The GPU's time for what is put into a stream between its construction and stop().
class EventStopwatch {
 public:
  explicit EventStopwatch(cudaStream_t stream);
  EventStopwatch(const EventStopwatch&) = delete;
  EventStopwatch& operator=(const EventStopwatch&) = delete;
  ~EventStopwatch();

  // Waits for that work, and returns seconds.
  double stop();

 private:
  cudaStream_t stream_;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t end_ = nullptr;
};

// The sum over the launches since the last call.
double take_kernel_seconds();

}  // namespace parlabs::wallclock
