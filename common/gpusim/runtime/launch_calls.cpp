// The runtime calls that launch a kernel.
#include <algorithm>
#include <ctime>
#include <utility>

#include "driver/entry.hpp"
#include "driver/record.hpp"
#include "gpusim/runtime/calls.hpp"
#include "gpusim/runtime/costs.hpp"
#include "gpusim/runtime/profiling.hpp"

namespace parlabs::gpusim {
namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
};

// What stands between <<< and >>>, until the kernel's stub collects it. They form a stack, because
// a launch's arguments may come from a function that launches.
struct Pending {
  Configuration configuration;
  Stack caller;
  Pending* earlier;
};
thread_local Pending* pending = nullptr;

// The stub has the line of the kernel's definition, and feedback needs that of the launch.
thread_local Stack launcher;

// A loop of launches makes the same mistake in each, which would fill the record.
void record_once(const Finding& finding, const Stack& launched_at) {
  std::vector<record::Site> sites;
  for (const auto& [note, line] : finding.places) {
    sites.push_back({note, line.number == 0 ? launched_at : Stack{}, line.file, line.number});
  }
  if (sites.empty()) sites.push_back({.stack = launched_at});
  Reported report{finding.kind, finding.severity};
  for (const record::Site& site : sites)
    report.places.emplace(site.file, site.line, site.stack.frames);
  if (context().reported.insert(report).second) {
    record::finding(finding.kind, finding.severity, finding.message, sites);
  }
}

void launch_kernel(const void* kernel, const Configuration& shape, void** arguments,
                   const Stack& launched_at) {
  Context& state = context();
  Launch launch = launch_of(kernel);
  stream_of(shape.stream);
  if (fails_as_planned(Fallible::launch)) throw Failure{cudaErrorLaunchOutOfResources};
  launch.grid = {shape.grid.x, shape.grid.y, shape.grid.z};
  launch.block = {shape.block.x, shape.block.y, shape.block.z};
  launch.dynamic_shared_bytes = shape.shared_bytes;
  for (const auto [offset, size] : launch.kernel.parameters) {
    launch.arguments.resize(offset);
    launch.arguments.append(static_cast<const char*>(*arguments++), size);
  }

  prepare_profile();
  const std::clock_t start = std::clock();
  const LaunchReport report = state.simulator.launch(launch);
  const double cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  if (state.faults.reached_registered) lack("access by a kernel to memory from cudaHostRegister");
  for (const Finding& finding : report.findings) record_once(finding, launched_at);
  if (report.ending == LaunchReport::Ending::refused) {
    throw Failure{is_cuda_13() ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration};
  }
  add_to_profile(report);
  // A whole program learns of it from its next call, as on a GPU. A lab's would only go on to a
  // wrong output, which says less.
  if (report.ending == LaunchReport::Ending::stopped &&
      (state.faults.must_end || !whole_program_seconds())) {
    record::abandon();
  }
  for (const auto& [region, span] : report.counts.written_for_host) {
    if (report.counts.signalled_host || report.ending != LaunchReport::Ending::completed) break;
    state.unfinished.add(*region, span.begin, span.end, launched_at);
  }
  ++state.unfinished.launches;
  if (std::ranges::any_of(launch.module.functions_of(launch.kernel), &Function::prints)) {
    state.unfinished.printing = launched_at;
  }
  record_launch_costs(launch, report.counts, cpu_seconds);
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  // The launch is skipped after an error, which is found here at its own line.
  return serve([&] {
    stream_of(stream);
    pending = new Pending{{grid, block, shared_bytes, stream}, current_stack(), pending};
  });
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  const std::unique_ptr<Pending> last(std::exchange(pending, pending->earlier));
  *grid = last->configuration.grid;
  *block = last->configuration.block;
  *shared_bytes = last->configuration.shared_bytes;
  *stream = last->configuration.stream;
  launcher = last->caller;
  return cudaSuccess;
}

// CUDA 12 and clang launch through this one.
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  const Stack launched_at = launcher.depth != 0 ? std::exchange(launcher, {}) : current_stack();
  return serve([&] {
    launch_kernel(kernel, {grid, block, shared_bytes, stream}, arguments, launched_at);
  });
}

// CUB and Thrust launch through this one. A cudaLaunchConfig_t starts like a Configuration, and its
// attributes ask nothing of a GPU of this kind that would change a result.
cudaError_t cudaLaunchKernelExC(const Configuration* shape, const void* kernel, void** arguments) {
  return cudaLaunchKernel(kernel, shape->grid, shape->block, arguments, shape->shared_bytes,
                          shape->stream);
}

// CUDA 13 first trades the stand-in for a handle. Here they are the same.
cudaError_t __cudaGetKernel(const void** handle, const void* stand_in) {
  *handle = stand_in;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                               size_t shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(handle, grid, block, arguments, shared_bytes, stream);
}
}
