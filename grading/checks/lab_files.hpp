// What a whole lab has, as far as its files show without running anything.
#pragma once

#include <string>
#include <vector>

#include "course/lab.hpp"
#include "course/variants.hpp"

namespace parlabs {

// One line for each thing that is missing, stray or out of bounds.
std::vector<std::string> objections_to_files(const Lab& lab, const std::vector<Variant>& variants);

}  // namespace parlabs
