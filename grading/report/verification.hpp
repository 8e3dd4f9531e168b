// What `parlabs verify` found out about one lab.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"

namespace parlabs {

// One thing that a sound lab shows: "the starter scores 0".
struct Claim {
  std::string name;
  std::string objection{};  // empty if it holds
};

// How clear a budget is of the answers on either side.
struct Margin {
  std::string part;
  Budget budget;
  std::optional<double> nearest_pass{};  // among the right answers
  std::optional<double> nearest_miss{};  // among the slow ones
};

struct Verification {
  std::string lab;
  std::vector<Claim> claims{};
  std::vector<Margin> margins{};

  bool holds() const;
};

std::string verification_text(const Verification& verification);

}  // namespace parlabs
