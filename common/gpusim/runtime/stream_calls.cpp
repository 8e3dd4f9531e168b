// The runtime calls about streams and events. Work is done in the order in which it is issued.
#include <algorithm>

#include "driver/record.hpp"
#include "gpusim/runtime/calls.hpp"

namespace parlabs::gpusim {
namespace {

constexpr int least_priority = 0;
constexpr int greatest_priority = -1;

template <class Handle, class Thing>
Handle add_to(std::map<Handle, Thing>& things, Thing thing) {
  const auto handle = reinterpret_cast<Handle>(context().next_handle += sizeof(void*));
  things[handle] = thing;
  return handle;
}

Event& event_of(cudaEvent_t event) {
  const auto found = context().events.find(event);
  if (found != context().events.end()) return found->second;
  fail(cudaErrorInvalidResourceHandle, Kind::invalid_call,
       "this event was never created, or has been destroyed");
}

std::chrono::steady_clock::time_point time_of(cudaEvent_t handle) {
  const Event& event = event_of(handle);
  if (!event.recorded) {
    fail(cudaErrorInvalidResourceHandle, Kind::invalid_call,
         "one of these events was never recorded\nCall cudaEventRecord for both.");
  }
  if ((event.flags & cudaEventDisableTiming) != 0) {
    fail(cudaErrorInvalidResourceHandle, Kind::invalid_call,
         "one of these events was created with cudaEventDisableTiming");
  }
  return *event.recorded;
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, least_priority);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return serve([&] {
    answer(stream) =
        add_to(context().streams, {flags, std::clamp(priority, greatest_priority, least_priority)});
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return serve([&] {
    if (least != nullptr) *least = least_priority;
    if (greatest != nullptr) *greatest = greatest_priority;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return serve([&] { answer(flags) = stream_of(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return serve([&] { answer(priority) = stream_of(stream).priority; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return serve_after_waiting([&] { stream_of(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return serve([&] {
    stream_of(stream);
    event_of(event);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess) function(data);
  return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data,
                                  unsigned /*flags*/) {
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess) function(stream, cudaSuccess, data);
  return error;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return serve([&] {
    stream_of(stream);
    if (context().streams.erase(stream) != 0) return;
    fail(cudaErrorInvalidResourceHandle, Kind::invalid_call, "this stream was never created");
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return serve([&] { answer(event) = add_to(context().events, {flags}); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return serve([&] {
    stream_of(stream);
    event_of(event).recorded = std::chrono::steady_clock::now();
    event_of(event).launches_before = context().unfinished.launches;
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
  return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return serve_after_waiting([&] { event_of(event); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return cudaEventSynchronize(event);
}

// This is the time that the simulation took, which says nothing about a GPU.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return serve([&] {
    answer(milliseconds) =
        std::chrono::duration<float, std::milli>(time_of(end) - time_of(start)).count();
    if (event_of(end).launches_before <= context().unfinished.launches_waited_for) return;
    record::hint(Kind::unfinished,
                 "the time is read without waiting for the second event\n"
                 "On a GPU that fails with cudaErrorNotReady while the kernel runs. Call "
                 "cudaEventSynchronize first.",
                 {{.stack = current_stack()}});
  });
}

extern "C" cudaError_t cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start,
                                               cudaEvent_t end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return serve([&] {
    event_of(event);
    context().events.erase(event);
  });
}
