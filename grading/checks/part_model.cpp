#include "checks/part_model.hpp"

#include "models/cache_lines.hpp"

namespace parlabs {

Model model_for(const Part& part, const Spec& spec) {
  Model model = model_named(part.model);
  if (spec.counts_results) {
    if (part.model != "serial") throw Fault("only a serial part can count results");
    return {.checked = model.checked, .clock = model.checked};
  }
  if (!spec.counts_cache_lines) return model;
  if (part.model == "serial") {
    count_memory_traffic(model);
  } else if (part.model == "openmp") {
    model.clock = with_cache_lines(*model.clock);
  } else {
    throw Fault("only openmp and serial parts count cache lines");
  }
  return model;
}

}  // namespace parlabs
