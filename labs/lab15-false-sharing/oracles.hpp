// For grader.cpp: runs the student's protocol on traces, and holds it against their history.
#pragma once

#include <algorithm>

#include "checks/cases.hpp"
#include "msi.hpp"

namespace parlabs {

// Caches on one bus that follow the student's table. They know no protocol of their own: each
// copy holds the number of writes that it has seen, and the bus's traffic is held against history.
class Caches {
 public:
  Caches(const std::vector<Step>& table, int cores) : table_(table), caches_(cores) {}

  void run(int core, Access access) {
    constexpr const char* verbs[] = {" reads", " writes", " evicts"};
    story_.push_back(text("core ", core, verbs[static_cast<int>(access)]));
    Cache& own = caches_[core];
    const Bus sent = step(own, static_cast<int>(access));
    if (sent == Bus::read || sent == Bus::read_exclusive) {
      for (Cache& other : caches_) {
        if (&other == &own) continue;
        const Bus reply = step(other, sent == Bus::read ? 3 : 4);
        if (reply != Bus::none && reply != Bus::write_back) fail("a cache that snoops fetches");
      }
      if (memory_ != writes_)
        fail("a core fetches from memory, but no write-back has brought it the last write");
      own.seen = memory_;
    }
    if (access != Access::evict && own.seen != writes_) fail("the core gets stale data, or none");
    if (access == Access::write) own.seen = ++writes_;
    check_copies(own, access);
    check_traffic(own, access, sent);
  }

 private:
  struct Cache {
    State state = State::invalid;
    int seen = -1;
    bool is_user = false;  // has used the line since its last eviction and any other core's write
  };

  Bus step(Cache& cache, int event) {
    const Step next = table_.at(5 * static_cast<int>(cache.state) + event);
    if (next.next < State::invalid || next.next > State::modified) fail("a step has no state");
    if (next.sends == Bus::write_back) {
      if (cache.seen <= memory_) fail("a cache writes back, but has nothing newer than memory");
      memory_ = cache.seen;
    }
    if (cache.state == State::invalid) cache.seen = -1;
    cache.state = next.next;
    return next.sends;
  }

  void check_copies(const Cache& own, Access access) const {
    if (access == Access::evict && own.state != State::invalid) fail("the line is still cached");
    bool has_owner = false;
    for (const Cache& cache : caches_) {
      if (cache.state != State::invalid && cache.seen != writes_) fail("a valid copy is stale");
      has_owner = has_owner || cache.state == State::modified;
    }
    if (!has_owner && memory_ != writes_) fail("memory is stale, and no copy is marked modified");
    if (has_owner && memory_ == writes_) fail("a copy is marked modified, but memory has the same");
    if (has_owner &&
        std::ranges::count(caches_, State::invalid, &Cache::state) + 1 < std::ssize(caches_)) {
      fail("a modified copy is not the only one");
    }
  }

  void check_traffic(Cache& own, Access access, Bus sent) {
    const bool fetched = sent == Bus::read || sent == Bus::read_exclusive;
    const bool needless =
        access == Access::write ? lone_writer_ == &own : access == Access::evict || own.is_user;
    if (fetched && needless) fail("the cache fetches a line that it has no need to");
    if (access == Access::write) {
      for (Cache& cache : caches_) cache.is_user = false;
      lone_writer_ = &own;
    } else if (access == Access::evict ? lone_writer_ == &own : lone_writer_ != &own) {
      lone_writer_ = nullptr;
    }
    own.is_user = access != Access::evict;
  }

  [[noreturn]] void fail(const std::string& what) const {
    constexpr std::size_t shown = 6;
    std::string told = story_.size() > shown ? "..., " : "";
    for (std::size_t i = story_.size() - std::min(story_.size(), shown); i < story_.size(); ++i) {
      told += story_[i] + (i + 1 < story_.size() ? ", " : ". Your states are then");
    }
    for (const Cache& cache : caches_) told += {' ', "ISM"[static_cast<int>(cache.state)]};
    wrong(text(what, "\nAt the end of this trace: ", told, "."));
  }

  const std::vector<Step>& table_;
  std::vector<Cache> caches_;
  int writes_ = 0;
  int memory_ = 0;
  const Cache* lone_writer_ = nullptr;  // it has kept the line since its write, undisturbed
  std::vector<std::string> story_;
};

}  // namespace parlabs
