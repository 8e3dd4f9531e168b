// Goal: cut n items into p contiguous blocks that differ by at most one item, larger ones first.
#include "matvec.hpp"

Block block_of(int n, int p, int worker) {
  // TODO: return where this worker's block begins, and how many items it has.
  return {0, 0};
}
