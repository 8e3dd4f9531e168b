// Builds a part's file, and any that it links, into a program, and holds them to the lab's rules.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checks/submission.hpp"
#include "models/model.hpp"
#include "report/report.hpp"
#include "toolchain/cache.hpp"

namespace parlabs {

struct Build {
  std::optional<fs::path> program;  // none after an error
  fs::path object;
  std::vector<Finding> findings;  // the error, or else the warnings
  std::string log{};              // the compiler's
};

// For `output`, with the flags of one of the part's builds.
Recipe recipe_of(const ExtraBuild& extra, const Model& model);

Build build_program(const Submission& submission, const Model& model, const Recipe& recipe);

// Throws Fault if the compiler or the linker itself failed.
void require_a_verdict(const Product& product);

using GapFinder = decltype(Model::unsupported);

// The finding for a compile or a link that failed for what the model lacks.
std::optional<Finding> gap_in(const GapFinder& find_gap, const Product& product,
                              const Source& source);

// Why a source did not compile. Throws Fault if a blank file does not either.
Finding reason_for_no_object(const Product& object, const Source& source, const GapFinder& find_gap,
                             const std::function<Product()>& compile_blank);

// The first symbol of the object file that a ban matches.
std::optional<Finding> banned_symbol(const fs::path& object, const std::vector<Ban>& bans,
                                     const Source& source);

}  // namespace parlabs
