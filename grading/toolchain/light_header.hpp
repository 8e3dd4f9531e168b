// A stand-in for <bits/stdc++.h>, which takes several times as long to compile as a lab's file.
#pragma once

#include <optional>
#include <string>

namespace parlabs {

inline constexpr const char* everything_header = "bits/stdc++.h";

// The text of a header with the parts of the library that this source seems to use. Empty if it
// does not include <bits/stdc++.h>. A file that does not compile with it gets the real one.
std::optional<std::string> light_header_for(const std::string& source);

}  // namespace parlabs
