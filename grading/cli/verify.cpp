#include "checks/verify.hpp"

#include <algorithm>
#include <iostream>

#include "checks/grade.hpp"
#include "cli/commands.hpp"
#include "report/json.hpp"

namespace parlabs {

int verify_command(const Options& options) {
  const std::uint64_t seed = options.seed.value_or(random_seed().value);
  std::vector<Verification> results;
  for (const fs::path& folder : options.folders()) {
    results.push_back(verify_lab(folder, seed));
    if (!options.json()) std::cout << verification_text(results.back()) << std::flush;
  }
  if (options.json()) std::cout << to_json(results);
  return std::ranges::all_of(results, &Verification::holds) ? 0 : 1;
}

}  // namespace parlabs
