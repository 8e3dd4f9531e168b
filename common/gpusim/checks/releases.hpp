// Sets of releases: of the writes to flags that came after a fence.
//
// A set is a node in a graph that only grows, and holds every release that can be reached from
// there. So handing a set on takes constant time, however long the chain of blocks behind it.
#pragma once

#include <array>
#include <vector>

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

using Time = std::uint32_t;

// What a fence covers: the block's accesses before one time, and its warp's before another.
struct Covered {
  Time block = 0;
  Time warp = 0;
  bool operator==(const Covered&) const = default;
};
using Fenced = std::array<Covered, 2>;  // by Scope

class Releases {
 public:
  using Set = std::uint32_t;
  static constexpr Set none = 0;

  struct Question {
    Time time;  // of an access
    int warp;
    Time block_end;
    Scope scope;  // that a fence needs
  };

  Set join(Set known, Set news, Time now);

  // A flag's set after a warp has written it, which also passes on what the warp knew.
  Set add(Set flag, Set known, int warp, const Fenced& fenced, Time now);

  // Whether the set has a release that publishes the access.
  bool covers(Set set, const Question& question);

 private:
  struct Node {
    Set older = none;
    Set newer = none;
    Time time = 0;
    int warp = 0;
    Fenced fenced{};           // covers nothing in a mere join
    std::uint32_t search = 0;  // the last one that reached it

    bool answers(const Question& question) const;
  };

  bool includes(Set set, Set part) const;

  std::vector<Node> nodes_{1};

  // Many questions in a row are about one set, so its search goes on where it stopped.
  Set searched_ = none;
  std::uint32_t search_ = 0;
  Time searched_back_to_ = 0;
  std::vector<Set> open_;
  std::vector<Set> too_old_;
};

}  // namespace parlabs::gpusim
