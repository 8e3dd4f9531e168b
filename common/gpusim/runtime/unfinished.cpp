#include "gpusim/runtime/unfinished.hpp"

#include <sanitizer/asan_interface.h>

#include <algorithm>

#include "driver/record.hpp"

// A program may be linked without the sanitizer.
#pragma weak __asan_poison_memory_region
#pragma weak __asan_unpoison_memory_region

namespace parlabs::gpusim {

UnfinishedWrites::Pause::Pause(UnfinishedWrites& writes) : writes_(writes) {
  if (writes_.pauses_++ == 0) writes_.set_poisoned(false);
}

UnfinishedWrites::Pause::~Pause() {
  if (--writes_.pauses_ == 0) writes_.set_poisoned(true);
}

void UnfinishedWrites::add(const Region& region, std::uint64_t first, std::uint64_t last,
                           const Stack& started_at) {
  // Every call goes through them all, so their number is bounded.
  constexpr std::size_t most_writes = 64;
  // The sanitizer cannot poison the start of a granule alone, but nothing follows a region's end.
  constexpr std::uint64_t granule = 8;
  if (last == region.size) last = (last + granule - 1) / granule * granule;
  if (writes_.size() < most_writes)
    writes_[region.address + first] = {region.address + last, started_at};
}

void UnfinishedWrites::finish() {
  set_poisoned(false);
  writes_.clear();
  launches_waited_for = launches;
  printing.reset();
}

bool UnfinishedWrites::report(const char* access, std::uint64_t address) const {
  const auto write = std::find_if(writes_.begin(), writes_.end(), [address](const auto& entry) {
    return entry.first <= address && address < entry.second.end;
  });
  if (write == writes_.end()) return false;
  record::error(Kind::race,
                "the host uses memory that the device may still be writing\n"
                "A launch and an Async copy return at once. Wait for them first, with "
                "cudaDeviceSynchronize or cudaStreamSynchronize.",
                {{.note = "this starts to write it", .stack = write->second.started_at},
                 {.note = *access == 'r' ? "the host reads it" : "the host writes it",
                  .stack = current_stack()}});
  return true;
}

void UnfinishedWrites::set_poisoned(bool poisoned) const {
  const auto set = poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region;
  if (set == nullptr) return;
  for (const auto& [first, write] : writes_) set(reinterpret_cast<void*>(first), write.end - first);
}

}  // namespace parlabs::gpusim
