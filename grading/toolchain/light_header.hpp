// Lighter forms of the headers that take longer to compile than a lab's file itself. A file that
// does not compile with them gets the real ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace parlabs {

inline constexpr const char* everything_header = "bits/stdc++.h";

// The text of a header with the parts of the library that this source seems to use. Empty if it
// does not include <bits/stdc++.h>.
std::optional<std::string> light_header_for(const std::string& source);

// For a .cu file: flags that leave parts out of <cuda_runtime.h>. Empty if it seems to need them.
std::vector<std::string> light_cuda_flags_for(const std::string& source);

}  // namespace parlabs
