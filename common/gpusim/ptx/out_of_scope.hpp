// The parts of CUDA that the simulator leaves out, in a student's words.
#pragma once

#include <optional>
#include <string>

namespace parlabs::gpusim {

// The part that an opcode, a directive or an external function belongs to, if it is one of those.
std::optional<std::string> out_of_scope(const std::string& name);

}  // namespace parlabs::gpusim
