// The state of a running kernel: its launch, the current block, the warps and their paths.
#pragma once

#include <unordered_map>
#include <vector>

#include "gpusim/machine/lanes.hpp"
#include "gpusim/machine/limits.hpp"
#include "gpusim/machine/module.hpp"

namespace parlabs::gpusim {

struct Dim3 {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;

  std::uint64_t count() const { return std::uint64_t{x} * y * z; }
  // The coordinates of the element that is `index`th in this shape, x running fastest.
  Dim3 coordinates(std::uint64_t index) const {
    return {static_cast<std::uint32_t>(index % x), static_cast<std::uint32_t>(index / x % y),
            static_cast<std::uint32_t>(index / x / y)};
  }
};

struct Launch {
  const Module& module;
  const Function& kernel;
  Dim3 grid;
  Dim3 block;
  std::uint64_t dynamic_shared_bytes = 0;
  std::string arguments{};  // laid out as kernel.parameters says
  std::uint64_t most_shared_bytes = limits::shared_bytes_in_a_block;
};

// Of one call.
struct Frame {
  const Function* function = nullptr;
  std::uint32_t first_row = 0;
  std::uint32_t local_address = 0;

  bool operator==(const Frame&) const = default;
};

enum class Wait : std::uint8_t { nothing, named_lanes, barrier, next_turn };

// Lanes that run together, until they reach their meeting point.
struct Path {
  std::uint32_t pc;
  std::uint32_t meeting_point;
  Mask lanes;
  Frame frame;
  Wait wait = Wait::nothing;
  std::uint8_t turns = 0;  // that its lanes have given up, as far as it matters

  bool operator==(const Path&) const = default;
};

struct Warp {
  int index = 0;
  Mask existing = 0;  // the last warp of a block may be short
  Mask alive = 0;
  std::vector<Path> paths;  // see paths.hpp
  std::vector<Row> rows;
  // Of the frames that it has had, by function and local address.
  std::unordered_map<std::uint64_t, std::uint32_t> first_rows;
  Region local;  // `size` is one lane's share
  int polls = 0;
  mutable bool traced = false;  // an observer sets it, to be shown every instruction

  int thread(int lane) const { return index * warp_size + lane; }
};

struct Block {
  std::uint64_t index = 0;
  std::array<std::uint32_t, 3> coordinates{};
  std::vector<Warp> warps;
  std::vector<Region> shared;  // by variable; only those that the kernel reaches have bytes
};

// One instruction, in some lanes of one warp.
struct Step {
  const Instruction& instruction;
  Warp& warp;
  Frame frame;
  Registers registers;
  Mask lanes;

  // Gives all its lanes the same value. The upper half of a wide register becomes 0.
  void broadcast(Slot out, std::uint32_t value) const {
    for (int word = 0; word < out.rows; ++word) {
      Row values;
      values.fill(word == 0 ? value : 0);
      assign(registers[out.word(word)], values, lanes);
    }
  }
};

}  // namespace parlabs::gpusim
