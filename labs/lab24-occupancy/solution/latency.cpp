// Little's law, for instructions and for bytes.
#include "latency.hpp"

#include <algorithm>

namespace {

// Too few warps leave a gap however small the remainder is, so every count is rounded up.
int divide_up(int amount, int each) {
  return (amount + each - 1) / each;
}

}  // namespace

double busy_share(int warps, int work, int wait) {
  // A warp is due again after work + wait cycles, and in that time every warp has one turn.
  return std::min(1.0, static_cast<double>(warps * work) / (work + wait));
}

int warps_to_hide(int work, int wait) {
  // The one that waits, and enough others to fill its wait.
  return 1 + divide_up(wait, work);
}

int warps_to_fill_memory(int bytes_a_cycle, int latency, int bytes_a_thread) {
  const int under_way = bytes_a_cycle * latency;
  return divide_up(under_way, 32 * bytes_a_thread);
}
