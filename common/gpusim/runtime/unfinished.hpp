// The work that the host has not waited for, and the finding for a host that uses its results.
//
// The simulator does all work at once, which would hide that. So until the host waits, the managed
// and pinned bytes that it wrote are poisoned for AddressSanitizer, which watches the host's code
// anyway.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "driver/stack.hpp"
#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

class UnfinishedWrites {
 public:
  // While one lives, the runtime itself may touch the bytes.
  class Pause {
   public:
    explicit Pause(UnfinishedWrites& writes);
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();

   private:
    UnfinishedWrites& writes_;
  };

  // During a pause. The offsets are in the region.
  void add(const Region& region, std::uint64_t first, std::uint64_t last, const Stack& started_at);

  // The host has waited. Any wait counts for all streams.
  void finish();

  // Records a finding, if the address is among them.
  bool report(const char* access, std::uint64_t address) const;

  std::uint64_t launches = 0;  // in all
  std::uint64_t launches_waited_for = 0;
  std::optional<Stack> printing;  // the latest launch that may print, unless it was waited for

 private:
  struct Write {
    std::uint64_t end;
    Stack started_at;
  };

  void set_poisoned(bool poisoned) const;

  std::map<std::uint64_t, Write> writes_;  // by address
  int pauses_ = 0;
};

}  // namespace parlabs::gpusim
