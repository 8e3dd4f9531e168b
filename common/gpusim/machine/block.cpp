#include "gpusim/machine/block.hpp"

#include "driver/value.hpp"

namespace parlabs::gpusim {
namespace {

// A GPU's compiler makes room for every call that it can foresee. The rest is for recursion.
std::uint32_t local_bytes_of(const Launch& launch) {
  constexpr std::uint64_t spare_bytes = 8192;
  constexpr std::uint64_t most_bytes = 1 << 20;
  std::uint64_t bytes = launch.kernel.callees.empty() ? 0 : spare_bytes;
  for (const Function* function : launch.module.functions_of(launch.kernel)) {
    bytes += function->frame_bytes;
  }
  return std::min(bytes, most_bytes);
}

void set_special_registers(Warp& warp, const Launch& launch) {
  for (int lane = 0; lane < warp_size; ++lane) {
    const Dim3 thread = launch.block.coordinates(warp.thread(lane));
    const Mask self = lane_bit(lane);
    const Mask below = self - 1;
    // clang-format off
    const std::array<std::uint64_t, special_names.size()> values = {
        thread.x, thread.y, thread.z,
        launch.block.x, launch.block.y, launch.block.z,
        0, 0, 0,
        launch.grid.x, launch.grid.y, launch.grid.z,
        static_cast<std::uint64_t>(lane), static_cast<std::uint64_t>(warp.index),
        self, below, below | self, ~(below | self), ~below,
        launch.dynamic_shared_bytes};
    // clang-format on
    for (std::size_t row = 0; row < values.size(); ++row) warp.special[row][lane] = values[row];
  }
}

Warp make_warp(const Launch& launch, int index) {
  Warp warp;
  warp.index = index;
  const auto threads = static_cast<int>(launch.block.count());
  warp.existing = lanes_where([&](int lane) { return warp.thread(lane) < threads; });
  set_special_registers(warp, launch);
  reserve_rows(warp, {&launch.kernel});
  const std::uint32_t local_bytes = local_bytes_of(launch);
  warp.local = {.space = Space::local,
                .address = window_of(Space::local),
                .size = local_bytes,
                .bytes = Zeroed<char>(local_bytes * warp_size)};
  return warp;
}

}  // namespace

Block make_block(const Launch& launch) {
  Block block;
  for (std::uint64_t first = 0; first < launch.block.count(); first += warp_size) {
    block.warps.push_back(make_warp(launch, block.warps.size()));
  }
  for (const SharedVariable& variable : launch.module.program.shared_variables) {
    block.shared.push_back({Space::shared, variable.name,
                            window_of(Space::shared) + shared_address(block.shared.size()),
                            variable.size});
  }
  block.shared[dynamic_shared_variable].size = launch.dynamic_shared_bytes;
  std::vector<std::uint32_t> used = launch.module.shared_variables_of(launch.kernel);
  used.push_back(dynamic_shared_variable);
  for (const std::uint32_t variable : used) {
    block.shared[variable].bytes = Zeroed<char>(block.shared[variable].size);
  }
  return block;
}

void begin_block(Block& block, const Launch& launch, std::uint64_t index) {
  block.index = index;
  const Dim3 at = launch.grid.coordinates(index);
  for (Warp& warp : block.warps) {
    Row* row = &warp.special[block_index_row];
    for (const std::uint32_t coordinate : {at.x, at.y, at.z}) {
      if (row->front() != coordinate) row->fill(coordinate);
      ++row;
    }
    warp.alive = warp.existing;
    warp.traced = false;
    warp.paths.clear();
    warp.paths.push_back({launch.kernel.begin, launch.kernel.end, warp.alive, {&launch.kernel}});
  }
  for (const Region& variable : block.shared) {
    if (variable.bytes) variable.poison();
  }
}

void reserve_rows(Warp& warp, const Frame& frame) {
  // A spare row lets an operation of the wrong width, in malformed PTX, stay inside the array.
  const std::size_t needed = frame.first_row + frame.function->rows + 1;
  if (warp.rows.size() >= needed) return;
  Row poison;
  poison.fill(poison_word);
  warp.rows.resize(needed, poison);
}

}  // namespace parlabs::gpusim
