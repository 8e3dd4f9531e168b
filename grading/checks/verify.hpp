// Proves a lab: its files are in order, and the grader treats each known answer as it should.
#pragma once

#include <cstdint>

#include "report/verification.hpp"

namespace parlabs {

Verification verify_lab(const fs::path& folder, std::uint64_t seed);

}  // namespace parlabs
