// Cuts n items into p contiguous blocks that differ by at most one item, larger ones first.
#include <algorithm>

#include "matvec.hpp"

Block block_of(int n, int p, int worker) {
  const int base = n / p;
  const int extra = n % p;  // this many workers get one item more
  // Each earlier worker holds `base` items, and up to `extra` of them hold one more.
  const int begin = worker * base + std::min(worker, extra);
  return {begin, worker < extra ? base + 1 : base};
}
