#include "wallclock/gpu.hpp"

#include <string>

#include "driver/record.hpp"

namespace parlabs::wallclock {
namespace {

bool is_the_codes_fault(cudaError_t error) {
  switch (error) {
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalAddress:
    case cudaErrorIllegalInstruction:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidConfiguration:
    case cudaErrorInvalidPc:
    case cudaErrorInvalidValue:  // CUDA 13's word for a bad launch shape
    case cudaErrorLaunchFailure:
    case cudaErrorLaunchOutOfResources:
    case cudaErrorMisalignedAddress:
      return true;
    default:
      return false;
  }
}

}  // namespace

void require(cudaError_t result) {
  if (result == cudaSuccess) return;
  const std::string words =
      cudaGetErrorString(result) + std::string(" (") + cudaGetErrorName(result) + ")";
  if (!is_the_codes_fault(result)) give_up(words);
  record::error(Kind::crash, words, {{.stack = current_stack()}});
  record::abandon();
}

void give_up(std::string_view why) {
  record::error(Kind::unsupported, why);
  record::abandon();
}

EventStopwatch::EventStopwatch(cudaStream_t stream) : stream_(stream) {
  require(cudaEventCreate(&start_));
  require(cudaEventCreate(&end_));
  require(cudaEventRecord(start_, stream_));
}

EventStopwatch::~EventStopwatch() {
  cudaEventDestroy(start_);
  cudaEventDestroy(end_);
}

double EventStopwatch::stop() {
  float milliseconds = 0;
  require(cudaEventRecord(end_, stream_));
  require(cudaEventSynchronize(end_));
  require(cudaEventElapsedTime(&milliseconds, start_, end_));
  return milliseconds * 1e-3;
}

}  // namespace parlabs::wallclock
