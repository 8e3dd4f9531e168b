// Threads that wait for each other.
#include "check.cuh"

// <<<2, 64>>> clean
KERNEL(spin_lock_inside_a_warp) {
  while (atomicCAS(zero, 0, 1) != 0) {
  }
  __threadfence();
  const int before = zero[1]++;
  assert(before == atomicAdd(zero + 2, 1));
  __threadfence();
  atomicExch(zero, 0);
}

// <<<1, 64>>> clean
KERNEL(the_first_warp_waits_for_the_last) {
  volatile int* flag = zero;
  if (TID == 0) {
    while (*flag == 0) {
    }
    __threadfence();
    assert(fresh[0] == 5);
  } else if (TID == 63) {
    fresh[0] = 5;
    __threadfence();
    *flag = 1;
  }
}

// Each round of the wait has a branch of its own, with a loop in it.
// <<<1, 32>>> clean
KERNEL(lanes_diverge_while_they_wait_for_another) {
  if (TID < 8) {
    while (atomicAdd(zero, 0) == 0) {
#pragma unroll 1
      for (int i = 0; i < count[TID]; ++i) atomicAdd(zero + 1, 1);
    }
  }
  if (count[TID] == 31) atomicExch(zero, 1);
}

// <<<1, 64>>> timeout a loop does not end
KERNEL(endless_loop) {
  for (int s = 32; s >= count[0]; s /= 2) zero[TID + s % 2 * 64] += s;  // here
}
