// Holds a launch's grid, block and shared memory to the device's limits.
#include "gpusim/checks/checkers.hpp"
#include "gpusim/machine/limits.hpp"

namespace parlabs::gpusim {
namespace {

bool fits(Dim3 shape, const std::array<int, 3>& most) {
  return std::int64_t{shape.x} <= most[0] && std::int64_t{shape.y} <= most[1] &&
         std::int64_t{shape.z} <= most[2];
}

std::string text_of(Dim3 shape) {
  if (shape.y == 1 && shape.z == 1) return std::to_string(shape.x);
  return "dim3(" + std::to_string(shape.x) + ", " + std::to_string(shape.y) + ", " +
         std::to_string(shape.z) + ")";
}

std::optional<std::string> fault_of(const Launch& launch) {
  if (launch.grid.count() == 0) {
    return "it has no blocks\nRound the number of blocks up, and skip the launch if there is no "
           "work.";
  }
  if (launch.block.count() == 0) return "its blocks have no threads";
  if (!fits(launch.grid, limits::grid_shape)) {
    return "its grid is too large\nx must be below 2^31, and y and z below 65536. Was a size "
           "negative?";
  }
  if (!fits(launch.block, limits::block_shape) ||
      launch.block.count() > limits::threads_in_a_block) {
    return "its blocks are too large\nA block has at most 1024 threads, and at most 64 along z. "
           "The "
           "order is <<<blocks, threads>>>.";
  }
  if (launch.kernel.most_threads != 0 && launch.block.count() > launch.kernel.most_threads) {
    return "its __launch_bounds__ allow " + std::to_string(launch.kernel.most_threads) + " threads";
  }
  const std::uint64_t shared_bytes =
      launch.dynamic_shared_bytes + launch.module.static_shared_bytes(launch.kernel);
  if (std::max(shared_bytes, launch.dynamic_shared_bytes) > launch.most_shared_bytes) {
    return "it needs " + std::to_string(shared_bytes) +
           " bytes of shared memory\nA block has at most " +
           std::to_string(launch.most_shared_bytes >> 10) +
           " KB. It holds one block's data, not the whole input.";
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> check_launch_shape(const Launch& launch) {
  const auto fault = fault_of(launch);
  if (!fault) return std::nullopt;
  return Finding{Kind::invalid_call, Severity::error,
                 source_name(launch.kernel.name) + "<<<" + text_of(launch.grid) + ", " +
                     text_of(launch.block) + ">>> cannot start: " + *fault};
}

}  // namespace parlabs::gpusim
