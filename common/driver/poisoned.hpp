// Lets a model explain the host's access to bytes that it has poisoned for AddressSanitizer.
#pragma once

#include <cstdint>

namespace parlabs {

// `access` is "read" or "write". It returns whether it has recorded a finding.
inline bool (*report_poisoned)(const char* access, std::uint64_t address) = nullptr;

}  // namespace parlabs
