#include "classroom/batch/candidates.hpp"

#include <algorithm>
#include <set>

#include "course/answers.hpp"
#include "course/source.hpp"
#include "process/strings.hpp"
#include "process/unicode.hpp"
#include "toolchain/cache.hpp"

namespace parlabs::batch {
namespace {

// The same for two copies that only an editor's line ends or byte-order mark set apart.
std::string digest(std::string bytes) {
  drop_byte_order_mark(bytes);
  std::erase(bytes, '\r');
  return hash_of(trimmed(bytes));
}

// Keeps those for which `test` holds, if there are any.
template <class Test>
void prefer(Candidates& candidates, Test test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

// A hand-in that names this lab may hold the rest of the course as well.
void drop_rest_of_course(Candidates& candidates, const Lab& lab) {
  std::set<std::int64_t> attempts;
  for (const Candidate& candidate : candidates) {
    if (home_of(candidate.path(), lab) == Home::this_lab)
      attempts.insert(candidate.upload->attempt);
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return attempts.contains(candidate.upload->attempt) &&
           home_of(candidate.path(), lab) == Home::elsewhere;
  });
}

bool answers_another_lab(const std::string& bytes, const Lab& lab) {
  if (bytes.find('\0') != std::string::npos) return false;  // UTF-16, which the grader names
  const AnswerSheet sheet = read_answers(bytes, lab.questions);
  return !sheet.stray_lines.empty() && std::ranges::all_of(sheet.answers, [](const auto& answer) {
    return answer.second.line == 0;
  });
}

}  // namespace

Candidates candidates_among(const std::vector<Upload>& files, const Lab& lab,
                            const Sources& starters) {
  Candidates candidates;
  for (const Upload& upload : files) {
    const Entry& entry = upload.entry;
    if (entry.file.empty() && entry.problem.empty()) continue;
    const auto naming = lab_file_named(entry.path.back(), starters);
    if (!naming || is_set_aside(entry.path, lab)) continue;
    const std::string bytes = read_file(entry.file, source_bytes);
    if (naming->file == answers_file && answers_another_lab(bytes, lab)) continue;
    const std::string hash = digest(bytes);
    candidates.push_back(
        {&upload, *naming, hash, hash == digest(starters.at(naming->file)), steps_to(upload)});
  }
  drop_rest_of_course(candidates, lab);
  return candidates;
}

bool is_renamed_as(const Candidate& candidate, const Candidate& other) {
  const auto [own, others] = std::ranges::mismatch(candidate.steps, other.steps);
  return own != candidate.steps.end() && others != other.steps.end() && own->stem == others->stem &&
         own->version < others->version;
}

Candidates finalists(Candidates candidates) {
  std::int64_t latest = INT64_MIN;
  for (const Candidate& candidate : candidates)
    latest = std::max(latest, candidate.upload->attempt);
  prefer(candidates,
         [&](const Candidate& candidate) { return candidate.upload->attempt == latest; });
  prefer(candidates,
         [](const Candidate& candidate) { return candidate.upload->entry.problem != not_a_file; });
  prefer(candidates, [](const Candidate& candidate) { return !candidate.untouched; });
  prefer(candidates, [](const Candidate& candidate) { return candidate.naming.exact; });
  // In this order, a name's latest version comes right before its earlier ones.
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::steps);
  Candidates last;
  for (const Candidate& candidate : candidates) {
    if (last.empty() || !is_renamed_as(candidate, last.back())) last.push_back(candidate);
  }
  std::ranges::reverse(last);
  return last;
}

}  // namespace parlabs::batch
