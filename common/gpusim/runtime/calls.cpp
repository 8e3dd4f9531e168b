#include "gpusim/runtime/calls.hpp"

#include "driver/record.hpp"

namespace parlabs::gpusim {

cudaError_t serve(const std::function<void()>& body) {
  const std::lock_guard turn(context().turn);
  const UnfinishedWrites::Pause pause(context().unfinished);
  try {
    if (const cudaError_t fault = context().faults.code) throw Failure{fault};
    body();
    return cudaSuccess;
  } catch (const Failure& failure) {
    return last_error = failure.code;
  }
}

cudaError_t serve_after_waiting(const std::function<void()>& body) {
  const std::lock_guard turn(context().turn);
  context().unfinished.finish();
  return serve(body);
}

void fail(cudaError_t code, Kind kind, const std::string& message) {
  record::error(kind, message, {{.stack = current_stack()}});
  throw Failure{code};
}

void lack(const std::string& what) {
  record::error(Kind::unsupported, "the simulator lacks " + what, {{.stack = current_stack()}});
  record::abandon();
}

void require_device(int device) {
  if (device != 0) fail(cudaErrorInvalidDevice, Kind::invalid_call, "there is only device 0");
}

Stream stream_of(cudaStream_t stream) {
  if (stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread) return {};
  const auto found = context().streams.find(stream);
  if (found != context().streams.end()) return found->second;
  fail(cudaErrorInvalidResourceHandle, Kind::invalid_call,
       "this stream was never created, or has been destroyed");
}

}  // namespace parlabs::gpusim
