// An occupancy calculator: each resource allows some number of blocks, and the least of them holds.
#include "occupancy.hpp"

#include <algorithm>

namespace {

int round_up(int amount, int unit) {
  return (amount + unit - 1) / unit * unit;
}

int warps_in(int threads) {
  return round_up(threads, warp_size) / warp_size;
}

}  // namespace

int resident_blocks(const Gpu& gpu, const Kernel& kernel, int threads) {
  if (threads > most_threads_in_a_block) return 0;
  const int own_bytes = kernel.shared_for_block + threads * kernel.shared_for_thread;
  if (own_bytes > most_shared_bytes_in_a_block) return 0;

  const int by_threads = gpu.threads / warp_size / warps_in(threads);

  // A warp cannot use what is left over in two partitions, so divide in each before adding up.
  const int for_a_warp = round_up(kernel.registers * warp_size, register_unit);
  const int warps_in_a_partition = gpu.registers / partitions / for_a_warp;
  const int by_registers = warps_in_a_partition * partitions / warps_in(threads);

  const int bytes = round_up(own_bytes + gpu.shared_reserve, gpu.shared_unit);
  const int by_shared = bytes == 0 ? gpu.blocks : gpu.shared_bytes / bytes;

  return std::min({gpu.blocks, by_threads, by_registers, by_shared});
}

double occupancy(const Gpu& gpu, const Kernel& kernel, int threads) {
  const double warps = resident_blocks(gpu, kernel, threads) * warps_in(threads);
  return warps / warps_in(gpu.threads);
}

int best_block_size(const Gpu& gpu, const Kernel& kernel) {
  // Occupancy goes up and down with the size, so only trying them all finds the best.
  int best = 0;
  double highest = 0;
  for (int threads = warp_size; threads <= most_threads_in_a_block; threads += warp_size) {
    const double reached = occupancy(gpu, kernel, threads);
    if (reached > highest) {
      highest = reached;
      best = threads;
    }
  }
  return best;
}
