// Puts words and numbers together, for messages.
#pragma once

#include <string>
#include <type_traits>

namespace parlabs {

std::string to_text(double number);

// Joins words and numbers: text("n = ", n).
template <class... Pieces>
std::string text(const Pieces&... pieces) {
  std::string joined;
  const auto append = [&joined]<class Piece>(const Piece& piece) {
    if constexpr (std::is_integral_v<Piece>) {
      joined += std::to_string(piece);
    } else if constexpr (std::is_floating_point_v<Piece>) {
      joined += to_text(piece);
    } else {
      joined += piece;
    }
  };
  (append(pieces), ...);
  return joined;
}

// "1 rank", "3 ranks".
std::string count_of(long long count, const std::string& noun);

}  // namespace parlabs
