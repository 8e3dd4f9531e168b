#include "models/gpu.hpp"

#include <algorithm>
#include <cstdlib>

#include "models/cuda.hpp"
#include "process/strings.hpp"
#include "toolchain/cuda_commands.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// A driver is slow to start, maps much memory, and keeps threads that only wait.
constexpr Limits gpu_limits{.cpu_seconds = 10,
                            .idle_seconds = 20,
                            .memory_bytes = 4ULL << 30,
                            .call_seconds = 2,
                            .start_seconds = 30};

Command command_for_gpu(const Launch& launch) {
  // The driver compiles the PTX as the program starts, and so not inside a timed launch.
  Command command{{launch.program}, {"CUDA_MODULE_LOADING=EAGER", "CUDA_CACHE_DISABLE=1"}};
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"}) {
    if (const char* value = std::getenv(name))
      command.environment.push_back(joined({name, value}, "="));
  }
  return command;
}

bool shows_a_driver(const std::string& file) {
  std::error_code closed;
  return fs::exists(file, closed);
}

}  // namespace

std::optional<std::string> reason_against_gpu() {
  if (std::ranges::none_of(tool_words("gpu"), shows_a_driver)) return "no NVIDIA GPU was found";
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  // -1 is the usual way to name none, and NoDevFiles is Slurm's.
  if (visible != nullptr && std::ranges::count(Words{"", "-1", "NoDevFiles"}, visible) != 0) {
    return "CUDA_VISIBLE_DEVICES hides the GPU";
  }
  if (!has_nvcc() || tool_words("cudart").empty()) {
    return "the GPU needs the CUDA Toolkit, which was not found";
  }
  return std::nullopt;
}

Stage gpu_stage() {
  if (const auto reason = reason_against_gpu()) return {.recipe = {}, .fault = *reason};
  // The launches go through common/wallclock/gpu_launches.cpp.
  Words link_flags = {wrapping({"cudaLaunchKernel", "cudaLaunchKernelExC", "__cudaLaunchKernel"})};
  append(link_flags, tool_words("cudart"));
  link_flags.emplace_back("-lrt");
  return {.recipe = {.student_flags = {"-O2"},
                     .runtimes = {"wallclock_gpu"},
                     .link_flags = link_flags,
                     .compile = compile_with_nvcc},
          .command = command_for_gpu,
          .limits = gpu_limits};
}

}  // namespace parlabs
