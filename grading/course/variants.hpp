// solution/variants.toml: edits of the solution that prove what the grader accepts and catches.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "course/source.hpp"

namespace parlabs {

struct Variant {
  std::string name;
  const Part* part;
  Source source;
  std::optional<Check> check{};  // the one that must fail; none for a right answer
  std::string finding{};         // the kind that it must give
  std::string says{};            // text that the check's feedback must hold
};

// Throws Fault, with the line, if an edit does not match the solution exactly once.
std::vector<Variant> load_variants(const Lab& lab);

}  // namespace parlabs
