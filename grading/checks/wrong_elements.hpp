// Says in a sentence which elements of a result are wrong, so that a student sees the pattern.
#pragma once

#include <string>
#include <vector>

namespace parlabs {

// Rising, and at least one.
using Indices = std::vector<std::size_t>;

// "The last 2 of the 4 elements are wrong.", or if they are `unset`, "were never written."
std::string wrong_in_array(const Indices& bad, bool unset, std::size_t size);

// Names whole rows, whole columns, both, or the box that the wrong elements lie in.
std::string wrong_in_matrix(const Indices& bad, bool unset, std::size_t height, std::size_t width);

}  // namespace parlabs
