#include "bench/gpu_bench.hpp"

#include <unistd.h>

#include "models/gpu.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

void bench_gpu(const Words& steps) {
  if (const auto reason = reason_against_gpu()) throw Fault("bench gpu cannot run: " + *reason);
  Words words = {"sh", tools_folder() / "common/gpusim/bench/run"};
  append(words, steps);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execv("/bin/sh", arguments.data());
  throw Fault("cannot start /bin/sh");
}

}  // namespace parlabs
