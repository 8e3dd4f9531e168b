#include "checks/standing.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "course/source.hpp"
#include "process/replace.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Standing, score, max_score, file_hashes, failed_checks,
                                   failed_questions, hints_given)

namespace {

// One installed program serves all of a user's course folders.
fs::path file_of(const fs::path& lab_folder) {
  return build_folder() / "standings" / hash_of(fs::weakly_canonical(lab_folder).string());
}

}  // namespace

Standing read_standing(const fs::path& lab_folder) {
  const std::string stored = read_file(file_of(lab_folder));
  try {
    return stored.empty() ? Standing{} : nlohmann::json::parse(stored).get<Standing>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void write_standing(const fs::path& lab_folder, const Standing& standing) {
  replace_whole(file_of(lab_folder), nlohmann::json(standing).dump(), {});
}

void record_standing(const fs::path& lab_folder, const Report& report) {
  if (!report.score()) return;
  Standing standing{*report.score(), report.max_score(), report.file_hashes};
  standing.hints_given = read_standing(lab_folder).hints_given;
  for (const CheckReport& check : report.checks) {
    for (const Item& item : check.items) {
      if (item.status != Status::failed) continue;
      if (check.check == Check::questions) {
        standing.failed_questions.push_back(item.part);
      } else {
        standing.failed_checks.emplace(item.part, name_of(check.check));
      }
    }
  }
  write_standing(lab_folder, standing);
}

bool edited_since(const fs::path& lab_folder, const Standing& standing) {
  return std::ranges::any_of(standing.file_hashes, [&](const auto& file) {
    return hash_of(read_source(lab_folder / "starter", file.first).text) != file.second;
  });
}

}  // namespace parlabs
