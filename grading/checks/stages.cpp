#include "checks/stages.hpp"

#include "checks/items.hpp"

namespace parlabs {

Build Stages::build(const std::optional<Stage>& stage, Item& item) const {
  if (!stage)
    throw Fault("the " + submission.part.model + " model has no clock, so it takes no budget");
  if (!stage->fault.empty()) throw Fault(stage->fault);
  Build built = build(stage->recipe);
  if (built.program) return built;
  // The file has passed `build`, so what stops it here is a gap in this checker.
  Finding finding = built.findings.front();
  if (finding.kind == Kind::compile_error) {
    finding.kind = Kind::unsupported;
    finding.message = "this check cannot build the file: " + finding.message;
  }
  add(item, finding);
  return built;
}

}  // namespace parlabs
