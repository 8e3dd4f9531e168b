#include "checks/starter_points.hpp"

#include <set>

#include "checks/grader_module.hpp"
#include "checks/part.hpp"
#include "checks/variant_grading.hpp"
#include "models/model.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "toolchain/cache.hpp"

namespace parlabs {
namespace {

constexpr std::uint64_t starters_seed = 1;

std::string hashes_of_files(const Lab& lab) {
  std::set<std::string> lines;
  for (const fs::path& folder : {lab.folder, lab.folder / "starter", lab.folder / "solution"}) {
    std::error_code missing;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, missing)) {
      if (file.is_regular_file())
        lines.insert(text(file.path().string(), " ", hash_of(read_file(file))));
    }
  }
  return joined({lines.begin(), lines.end()}, "\n");
}

// The later checks count only once the output is right, and take as long again to build. But
// where threads race, the output is not known without them.
PartReport grade_starter(const Lab& lab, const Part& part, const Snapshot& files) {
  const auto grade = [&](std::optional<Check> only) {
    PartReport report = grade_part({submission_of(lab, part, files),
                                    [&] { return specify_part(lab, part, starters_seed); }, only});
    if (report.items.at(Check::output).status != Status::error) return report;
    throw Fault(text("cannot tell whether the starter of ", lab.id,
                     " is still unsolved, since it cannot be graded here:\n",
                     evidence_of(report, starters_seed)));
  };
  if (!model_named(part.model).races) {
    PartReport report = grade(Check::output);
    if (report.items.at(Check::output).status == Status::failed) return report;
  }
  return grade(std::nullopt);
}

}  // namespace

Memo unsolved_memo(const Lab& lab) {
  return {"unsolved", lab.folder, hashes_of_files(lab)};
}

std::optional<EarnedPoints> points_of_starter(const Lab& lab) {
  const Memo unsolved = unsolved_memo(lab);
  if (unsolved.recall()) return std::nullopt;
  const Snapshot files = take_snapshot(lab, lab.folder / "starter", Links::followed);
  std::vector<PartReport> reports(lab.parts.size());
  Tasks tasks;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    tasks.emplace_back(
        [&, index] { reports[index] = grade_starter(lab, lab.parts[index], files); });
  }
  run_together(tasks);
  prune_cache();
  for (std::size_t index = 0; index < reports.size(); ++index) {
    for (const auto& [check, item] : reports[index].items) {
      if (check != Check::build && item.score() > 0) return {{lab.parts[index].source, check}};
    }
  }
  unsolved.keep("");
  return std::nullopt;
}

}  // namespace parlabs
