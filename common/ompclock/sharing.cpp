#include "ompclock/sharing.hpp"

#include <algorithm>
#include <unordered_map>

namespace parlabs::ompclock {
namespace {

// By word and not by line, because which words share a line can change from run to run.
std::unordered_map<const volatile void*, SharedWord>& words() {
  static auto& instance = *new std::unordered_map<const volatile void*, SharedWord>;
  return instance;
}

}  // namespace

void SharedWord::update() {
  synchronize();
  access(true);
}

void SharedWord::access(bool needs_line) {
  const bool changes_hands = holder_ != nullptr && !held_by_current_thread();
  figures().handovers += changes_hands ? 1 : 0;
  if (needs_line && changes_hands && core_count() > 1) {
    busy_until_ = std::max(busy_until_, now()) + cost::transfer;
    spend(busy_until_ - now());
  } else {
    spend(cost::atomic);
  }
  holder_ = current_thread();
}

SharedWord& shared_word(const volatile void* address) {
  return words()[address];
}

void forget_shared_words() {
  words().clear();
}

}  // namespace parlabs::ompclock
