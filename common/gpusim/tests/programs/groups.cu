// Cooperative groups: blocks, tiles and coalesced groups, with their reductions and scans.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;

// For any group; the sum arrives in its first thread.
__device__ int sum_through(cg::thread_group group, int* room, int value) {
  const int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    room[rank] = value;
    group.sync();
    if (rank < half) value += room[rank + half];
    group.sync();
  }
  return value;
}

__global__ void in_groups(int* slots) {
  __shared__ int room[64];
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  const int block_sum = sum_through(block, room, t);
  const int quarter_sum = sum_through(cg::tiled_partition(block, 16), room + t / 16 * 16, t);
  if (t == 0) printf("block %d, rank %d\n", block_sum, (int)cg::this_grid().thread_rank());
  block.sync();
  if (t == 48) printf("last 16: %d\n", quarter_sum);
  cg::sync(block);

  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto eight = cg::tiled_partition<8>(warp);
  const int sum = cg::reduce(warp, t, cg::plus<int>());
  const double largest = cg::reduce(eight, t * 0.5, cg::greater<double>());
  const int before = cg::exclusive_scan(eight, t);
  const int up_to = cg::inclusive_scan(warp, 1);
  const int neighbour = eight.shfl_down(t, 2);
  const unsigned odd = eight.ballot(t % 2);
  const unsigned alike = eight.match_any(t / 2);
  if (t == 43) {
    printf("tile %d of %d: %d %.1f %d %d %d %#x %#x\n", (int)eight.meta_group_rank(),
           (int)eight.meta_group_size(), sum, largest, before, up_to, neighbour, odd, alike);
  }
  block.sync();

  const cg::coalesced_group same_rest = cg::labeled_partition(warp, t % 5);
  const int rest_sum = cg::reduce(same_rest, t, cg::plus<int>());
  const int rest_scan = cg::inclusive_scan(same_rest, t);
  if (t == 12) printf("%d with rest 2: %d %d\n", (int)same_rest.size(), rest_sum, rest_scan);

  // One atomic serves all the lanes that want a slot.
  if (t % 3 == 0) {
    const cg::coalesced_group active = cg::coalesced_threads();
    int first = 0;
    if (active.thread_rank() == 0) first = atomicAdd(&slots[0], (int)active.size());
    slots[1 + active.shfl(first, 0) + active.thread_rank()] = t;
  }
}

int main() {
  int* slots;
  cudaMallocManaged(&slots, 65 * sizeof(int));
  slots[0] = 0;
  in_groups<<<1, dim3(16, 4)>>>(slots);
  cudaDeviceSynchronize();
  int sum = 0;
  for (int i = 1; i <= slots[0]; ++i) sum += slots[i];
  printf("%d slots hold %d\n", slots[0], sum);
  cudaFree(slots);
}
