// Exposes lab 02's functions to the judge.
#include "driver/calls.hpp"
#include "matvec.hpp"

#ifdef PART_RANKS
#include "matvec_mpi.hpp"
#include "mpiwatch/driver.hpp"
#endif

#if defined(PART_THREADS) || defined(PART_RANKS)
// Deals the items out like cards, so that these parts do not depend on partition.cpp. It is weak
// in case the student's file has a copy of their own.
[[gnu::weak]] Block block_of(int n, int p, int worker) {
  Block block{0, 0};
  for (int card = 0; card < n; ++card) {
    block.begin += card % p < worker ? 1 : 0;
    block.count += card % p == worker ? 1 : 0;
  }
  return block;
}
#endif

void parlabs::expose_functions() {
#ifdef PART_PARTITION
  expose("all_blocks", [](int n, int p) {
    std::vector<Block> blocks(p);
    for (int worker = 0; worker < p; ++worker) blocks[worker] = block_of(n, p, worker);
    return blocks;
  });
#endif
#ifdef PART_THREADS
  expose("multiply", multiply);
#endif
#ifdef PART_RANKS
  expose("scatter_rows", scatter_rows);
  expose("multiply_rows", multiply_rows);
#endif
}
