// The bits of each register that are the same in every thread and every run, as a compiler sees.
#pragma once

#include <optional>

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

// Of a value's low word.
struct KnownBits {
  std::uint32_t mask = 0;
  std::uint32_t value = 0;  // 0 outside the mask

  bool operator==(const KnownBits&) const = default;
};

class KnownValues {
 public:
  KnownValues(const Program& program, const Function& function);

  KnownBits of(Slot slot) const;

 private:
  bool is_reached(Slot slot) const;
  KnownBits result_of(const Instruction& instruction) const;
  bool learn_from(const Instruction& instruction);

  const Program& program_;
  std::vector<std::optional<KnownBits>> rows_;  // none until an instruction has written it
};

}  // namespace parlabs::gpusim
