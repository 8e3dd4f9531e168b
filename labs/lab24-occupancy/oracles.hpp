// For grader.cpp: these use no formula. They place blocks, and run warps, one by one.
#pragma once

#include <algorithm>

#include "checks/cases.hpp"
#include "occupancy.hpp"

namespace parlabs {

struct Launch {
  Gpu gpu;
  Kernel kernel;
  int threads;
};

struct Placed {
  int blocks;
  int warps;
  const char* obstacle;  // what keeps the next block out
};

// Hands out whole units until the need is met. False if the pool does not have them.
inline bool take(int& pool, int need, int unit) {
  for (; need > 0; need -= unit) pool -= unit;
  return pool >= 0;
}

inline Placed place(const Launch& launch) {
  auto [left, kernel, threads] = launch;
  const int bytes = kernel.shared_for_block + threads * kernel.shared_for_thread;
  if (threads > most_threads_in_a_block) return {0, 0, "the limit on the threads of one block"};
  if (bytes > most_shared_bytes_in_a_block) return {0, 0, "the limit on one block's shared memory"};
  std::vector<int> registers(partitions, left.registers / partitions);
  for (int blocks = 0, warps = 0;; ++blocks) {
    const auto stop = [=](const char* obstacle) { return Placed{blocks, warps, obstacle}; };
    if (!take(left.blocks, 1, 1)) return stop("the limit on blocks");
    if (!take(left.shared_bytes, bytes + left.shared_reserve, left.shared_unit)) {
      return stop("shared memory, with its reserve and in whole units");
    }
    for (int thread = 0; thread < threads; thread += warp_size, ++warps) {
      if (!take(left.threads, 1, warp_size)) return stop("the limit on threads, in whole warps");
      int& roomiest = *std::ranges::max_element(registers);
      if (!take(roomiest, kernel.registers * warp_size, register_unit)) {
        return stop("registers, which each warp takes in whole units from one partition");
      }
    }
  }
}

inline void expect_blocks(const Launch& launch, const Outcome& got) {
  const Placed placed = place(launch);
  if (got.result<int>() == placed.blocks) return;
  const bool refused = got.result<int>() == 0;
  wrong(text("resident_blocks is ", got.result<int>(), ", expected ", placed.blocks,
             refused
                 ? "\nThis block can be launched: it may have exactly 1,024 threads, and exactly "
                   "48 KB before the reserve is added."
                 : text("\nWhat keeps the next block out is ", placed.obstacle, ".")));
}

inline void expect_occupancy(const Launch& launch, const Outcome& got) {
  const double held = place(launch).warps * warp_size;
  expect_near("occupancy", got.result<double>(), {held / launch.gpu.threads, 1e-6});
}

inline void expect_best_size(const Launch& launch, const Outcome& got) {
  const auto warps = [&](int size) { return place({launch.gpu, launch.kernel, size}).warps; };
  const int size = got.result<int>();
  if (warps(warp_size) == 0) return expect_equal("best_block_size", size, 0);
  const std::string said = text("best_block_size is ", size, ", which ");
  if (size <= 0 || size % warp_size != 0 || size > most_threads_in_a_block) {
    wrong(said + "is none of 32, 64, ..., 1024");
  }
  for (int other = warp_size; other <= most_threads_in_a_block; other += warp_size) {
    if (warps(other) <= warps(size)) continue;
    wrong(text(said, "gives ", warps(size), " resident warps; ", other, " gives ", warps(other)));
  }
}

inline Case calculation(const std::string& function, const Launch& launch,
                        void (*expect)(const Launch&, const Outcome&)) {
  const auto& [gpu, kernel, threads] = launch;
  const std::string sheet =
      text("\nThe GPU has threads = ", gpu.threads, ", blocks = ", gpu.blocks,
           ", registers = ", gpu.registers, ", shared_bytes = ", gpu.shared_bytes,
           ",\nshared_reserve = ", gpu.shared_reserve, " and shared_unit = ", gpu.shared_unit, ".");
  return {.label = text("registers = ", kernel.registers, ", shared_for_block = ",
                        kernel.shared_for_block, ", shared_for_thread = ", kernel.shared_for_thread,
                        expect == expect_best_size ? "" : text(", threads = ", threads)),
          .function = function,
          .arguments = {gpu, kernel, threads},
          .expect = [=](const Outcome& got) {
            try {
              expect(launch, got);
            } catch (const Wrong& fault) {
              wrong(fault.message + sheet);
            }
          }};
}

// Each warp takes its turn, and then the first is due again. Returns the cycle in which it goes on.
inline int cycles_of_a_round(int warps, int work, int wait) {
  std::vector<int> ready(warps);
  int cycle = 0;
  for (int& when : ready) when = (cycle += work) + wait;
  while (cycle < ready[0]) ++cycle;
  return cycle;
}

// One more warp is called in whenever the others have no bytes left to ask for.
inline int warps_called_in(int rate, int latency, int each) {
  int warps = 0;
  for (int cycle = 0, unasked = 0; cycle < latency; ++cycle) {
    for (unasked -= rate; unasked < 0; unasked += warp_size * each) ++warps;
  }
  return warps;
}

}  // namespace parlabs
