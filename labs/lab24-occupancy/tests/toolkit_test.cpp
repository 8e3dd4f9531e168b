// Holds the grader's placing of blocks against NVIDIA's own occupancy calculator.
#include <gmock/gmock.h>

#include "../occupancy.hpp"
#include "checks/grader_module.hpp"
#include "toolchain/tools.hpp"

#ifdef TOOLKIT_OCCUPANCY
#include TOOLKIT_OCCUPANCY
#endif

namespace parlabs {
namespace {

std::vector<Case> cases_of_resident_blocks(std::uint64_t seed) {
  static const Lab lab = load_lab(find_lab(course_folder(), "lab24"));
  std::vector<Case> cases = specify_part(lab, lab.parts.front(), seed).checked_cases;
  std::erase_if(cases, [](const Case& one) { return one.function != "resident_blocks"; });
  return cases;
}

bool accepts(const Case& one, int blocks) {
  try {
    one.expect({.results = {{blocks}}, .printed = "", .measures = {}});
    return true;
  } catch (const Wrong&) {
    return false;
  }
}

TEST(Lab24, AMultiprocessorHolds1536ThreadsButNoBlockDoes) {
  std::map<int, int> blocks_by_threads;
  for (const Case& one : cases_of_resident_blocks(1)) {
    if (one.arguments[0].as<Gpu>().threads != 1536) continue;
    for (int blocks = 0; blocks <= 32; ++blocks) {
      if (accepts(one, blocks)) blocks_by_threads.emplace(one.arguments[2].as<int>(), blocks);
    }
  }
  EXPECT_EQ(blocks_by_threads.at(256), 6);
  EXPECT_EQ(blocks_by_threads.at(1024), 1);
  EXPECT_EQ(blocks_by_threads.at(1536), 0);
}

#ifdef TOOLKIT_OCCUPANCY
int by_the_toolkit(const Gpu& gpu, const Kernel& kernel, int threads) {
  cudaOccDeviceProp device;
  device.computeMajor = gpu.capability / 10;
  device.computeMinor = gpu.capability % 10;
  device.maxThreadsPerBlock = most_threads_in_a_block;
  device.maxThreadsPerMultiprocessor = gpu.threads;
  device.regsPerBlock = device.regsPerMultiprocessor = gpu.registers;
  device.warpSize = warp_size;
  device.sharedMemPerBlock = most_shared_bytes_in_a_block;
  device.sharedMemPerMultiprocessor = gpu.shared_bytes;
  device.reservedSharedMemPerBlock = gpu.shared_reserve;
  device.numSms = 1;
  cudaOccFuncAttributes function;
  function.maxThreadsPerBlock = most_threads_in_a_block;
  function.numRegs = kernel.registers;
  function.sharedSizeBytes = kernel.shared_for_block;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  EXPECT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state, threads,
                                                    threads * kernel.shared_for_thread),
            CUDA_OCC_SUCCESS);
  return result.activeBlocksPerMultiprocessor;
}

// The toolkit has its own tables of units, partitions and block limits, so it checks the sheets
// too.
TEST(Lab24, TheGraderAcceptsTheToolkitsAnswerAndNoOther) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const std::vector<Case> cases = cases_of_resident_blocks(seed);
    ASSERT_FALSE(cases.empty());
    for (const Case& one : cases) {
      const Values& given = one.arguments;
      const int blocks =
          by_the_toolkit(given[0].as<Gpu>(), given[1].as<Kernel>(), given[2].as<int>());
      ASSERT_TRUE(accepts(one, blocks)) << "seed " << seed << ", " << one.label;
      ASSERT_FALSE(accepts(one, blocks - 1) || accepts(one, blocks + 1)) << one.label;
    }
  }
}
#else
TEST(Lab24, TheGraderAcceptsTheToolkitsAnswerAndNoOther) {
  GTEST_SKIP() << "needs cuda_occupancy.h of the CUDA Toolkit";
}
#endif

}  // namespace
}  // namespace parlabs
