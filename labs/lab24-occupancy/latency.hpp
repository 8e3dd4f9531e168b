// The functions of part 2 of lab 24. Every argument is from 1 to 10,000, but `wait` may be 0.
#pragma once

// A scheduler issues one instruction a cycle. For ever, each of its warps issues `work`
// instructions in a row, and then cannot issue for `wait` cycles, during which other warps can.

// The share of the cycles in which the scheduler issues, in the long run: 0 to 1.
double busy_share(int warps, int work, int wait);

// The fewest warps with which it issues in every cycle.
int warps_to_hide(int work, int wait);

// Memory can deliver `bytes_a_cycle` to a multiprocessor, and a load is under way for `latency`
// cycles. Each of a warp's 32 threads always has loads of `bytes_a_thread` under way.
// Returns the fewest warps with which the memory delivers all that it can.
int warps_to_fill_memory(int bytes_a_cycle, int latency, int bytes_a_thread);
