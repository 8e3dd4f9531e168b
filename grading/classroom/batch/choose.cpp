#include "classroom/batch/choose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "course/answers.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/unicode.hpp"
#include "toolchain/cache.hpp"

namespace parlabs::batch {
namespace {

constexpr std::size_t source_bytes = (1 << 20) + 1;  // enough for the grader to see an excess
constexpr int deepest_archive = 3;
constexpr std::size_t most_named = 8;

// "dot-1", "dot (2)": what a platform or a browser adds to a name that it has seen before.
const Pattern counter("(-([0-9]{1,3})| ?\\(([0-9]{1,3})\\))$");

struct Naming {
  std::string file;  // of the lab
  bool exact;        // but for letter case and counters
};

std::optional<Naming> lab_file_named(const std::string& name, const Sources& starters) {
  fs::path given = lower_case(name);
  const bool disguised = given.extension() == ".txt" && given.stem().has_extension();
  if (disguised) given = given.stem();
  std::vector<Naming> alike;
  for (const auto& [file, bytes] : starters) {
    const fs::path wanted = lower_case(file);
    if (given.extension() != wanted.extension()) continue;
    std::string stem = given.stem();
    while (stem != wanted.stem() && counter.find_in(stem)) stem = counter.find_in(stem)->before;
    if (stem == wanted.stem()) return Naming{file, !disguised};
    if (mentions(stem, wanted.stem().string())) alike.push_back({file, false});
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

// The same for two copies that only an editor's line ends or byte-order mark set apart.
std::string digest(std::string bytes) {
  drop_byte_order_mark(bytes);
  std::erase(bytes, '\r');
  return hash_of(trimmed(bytes));
}

std::string place_of(const Upload& upload) {
  return joined(upload.entry.path, "/");
}

// Folders that hold copies which the student did not write for this lab.
bool is_set_aside(const Words& path, const Lab& lab) {
  static const Pattern foreign("^(\\..*|solution|build|build[-_].*|cmake-build-.*)$");
  static const Pattern lab_folder("^lab[0-9]+-");
  for (std::size_t level = 0; level + 1 < path.size(); ++level) {
    if (foreign.find_in(path[level]) && !archive_stem(path[level])) return true;
    const bool is_lab = path[level + 1] == "starter" && (lab_folder.find_in(path[level]) ||
                                                         (level > 0 && path[level - 1] == "labs"));
    if (is_lab && lab_id(path[level]) != lab.id) return true;
  }
  return false;
}

// A student's uploads, with each archive replaced by what it holds.
struct Opened {
  std::vector<Upload> files;
  std::vector<Upload> refused;
};

void open(const Upload& upload, int depth, const Lab& lab, const Unpacking& how,
          const fs::path& scratch, Allowance& allowance, Opened& opened) {
  const Entry& entry = upload.entry;
  const auto refuse = [&](const std::string& reason) {
    opened.refused.push_back(upload);
    opened.refused.back().entry.problem = reason;
  };
  const bool is_archive = !entry.path.empty() && archive_stem(entry.path.back());
  if (entry.escapes) return refuse(entry.problem);
  if (is_set_aside(entry.path, lab)) return opened.files.push_back(upload);
  // A file's problem matters only if that file is the one that counts.
  const bool is_plain_file =
      !is_archive && !entry.path.empty() && how.bytes_wanted(entry.path.back()) > 0;
  if (!entry.problem.empty() && !is_plain_file) return refuse(entry.problem);
  if (!is_archive || entry.file.empty()) return opened.files.push_back(upload);
  if (depth == deepest_archive) return refuse("lies more than 3 archives deep");

  std::vector<Entry> contents;
  try {
    contents = list_archive(entry.file, how, scratch, allowance);
  } catch (const Fault& fault) {
    return refuse(fault.what());
  }
  for (Entry& inside : contents) {
    if (inside.escapes) inside.path.clear();
    inside.path.insert(inside.path.begin(), entry.path.begin(), entry.path.end());
    Upload inner = upload;
    inner.entry = std::move(inside);
    open(inner, depth + 1, lab, how, scratch, allowance, opened);
  }
}

// One name of a path, apart from what makes it a later version of that name.
struct Step {
  std::string stem;
  std::vector<std::int64_t> version;

  bool operator==(const Step&) const = default;
  bool operator<(const Step& other) const {
    return std::tie(stem, version) < std::tie(other.stem, other.version);
  }
};

using Steps = std::vector<Step>;

Steps steps_to(const Upload& upload) {
  Steps steps;
  for (const std::string& name : upload.entry.path) {
    const bool is_file = &name == &upload.entry.path.back();
    std::string stem = is_file ? fs::path(name).stem().string() : archive_stem(name).value_or(name);
    std::vector<std::int64_t> version = {upload.serial};
    while (const auto match = counter.find_in(stem)) {
      if (stem == name && match->groups[3].empty()) break;  // a folder such as part-1
      version.insert(version.begin() + 1, std::stoi(match->groups[2] + match->groups[3]));
      stem = match->before;
    }
    steps.push_back({lower_case(stem), version});
  }
  return steps;
}

struct Candidate {
  const Upload* upload;
  Naming naming;
  std::string digest;
  bool untouched;
  Steps steps;

  const Words& path() const { return upload->entry.path; }
};

using Candidates = std::vector<Candidate>;

// Whether their paths part at two versions of one name, and `other` has the later one.
bool is_renamed_as(const Candidate& candidate, const Candidate& other) {
  const auto [own, others] = std::ranges::mismatch(candidate.steps, other.steps);
  return own != candidate.steps.end() && others != other.steps.end() && own->stem == others->stem &&
         own->version < others->version;
}

// Keeps those for which `test` holds, if there are any.
template <class Test>
void prefer(Candidates& candidates, Test test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

enum class Home { unknown, this_lab, elsewhere };

// By the innermost folder or archive whose name tells.
Home home_of(const Candidate& candidate, const Lab& lab) {
  static const Pattern numbered("^lab0*([0-9]+)");
  const auto own = numbered.find_in(lab.id);
  for (auto name = candidate.path().rbegin() + 1; name != candidate.path().rend(); ++name) {
    const auto match = numbered.find_in(*name);
    if (match && own ? match->groups[1] == own->groups[1] : lab_id(*name) == lab.id) {
      return Home::this_lab;
    }
    if (match || *name == "grading" || *name == "common") return Home::elsewhere;
  }
  return Home::unknown;
}

// A hand-in that names this lab may hold the rest of the course as well.
void drop_rest_of_course(Candidates& candidates, const Lab& lab) {
  std::set<std::int64_t> attempts;
  for (const Candidate& candidate : candidates) {
    if (home_of(candidate, lab) == Home::this_lab) attempts.insert(candidate.upload->attempt);
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return attempts.contains(candidate.upload->attempt) &&
           home_of(candidate, lab) == Home::elsewhere;
  });
}

bool answers_another_lab(const std::string& bytes, const Lab& lab) {
  if (bytes.find('\0') != std::string::npos) return false;  // UTF-16, which the grader names
  const AnswerSheet sheet = read_answers(bytes, lab.questions);
  return !sheet.stray_lines.empty() && std::ranges::all_of(sheet.answers, [](const auto& answer) {
    return answer.second.line == 0;
  });
}

// What is left is one file, in one or more copies, or else it cannot be told which one counts.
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

std::string some_of(Words places) {
  const std::size_t count = places.size();
  places.resize(std::min(count, most_named));
  return joined(places, ", ") +
         (count > most_named ? fmt::format(" and {} more", count - most_named) : "");
}

std::string described(const Upload& upload) {
  return place_of(upload) + (upload.submitted_at.empty() ? "" : " of " + upload.submitted_at);
}

// Records the one that counts among a file's candidates, and returns it. Null if there is none.
const Upload* settle(const std::string& file, const Candidates& candidates, Receipt& receipt) {
  const Candidates last = finalists(candidates);
  const Candidate& chosen = last.front();
  if (std::ranges::count(last, chosen.digest, &Candidate::digest) != std::ssize(last)) {
    Words places;
    for (const Candidate& candidate : last) places.push_back(place_of(*candidate.upload));
    receipt.problem = status::ambiguous;
    receipt.notes.push_back(
        fmt::format("these could each be {}, and differ: {}", file, some_of(places)));
    return nullptr;
  }
  const Upload& upload = *chosen.upload;
  if (!upload.entry.problem.empty()) {
    receipt.problem = status::refused;
    receipt.notes.push_back(place_of(upload) + ' ' + upload.entry.problem);
    return nullptr;
  }
  receipt.files[file] = place_of(upload);
  if (!chosen.naming.exact) receipt.notes.push_back(place_of(upload) + " was taken as " + file);
  Words superseded;
  Words passed_over;
  for (const Candidate& other : candidates) {
    if (other.upload->attempt < upload.attempt || is_renamed_as(other, chosen)) {
      superseded.push_back(described(*other.upload));
    } else if (other.digest != chosen.digest && !other.untouched) {
      passed_over.push_back(place_of(*other.upload));
    }
  }
  if (!superseded.empty()) receipt.superseded.push_back(some_of(superseded));
  if (!passed_over.empty()) {
    receipt.notes.push_back(place_of(upload) + " was graded, and not " + some_of(passed_over));
  }
  return &upload;
}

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

void note_missing(const Words& missing, const Opened& opened, const Sources& starters,
                  Receipt& receipt) {
  Words others;
  for (const Upload& upload : opened.files) {
    const Words& path = upload.entry.path;
    if (path.empty() || path.back().empty()) continue;
    const auto naming = lab_file_named(path.back(), starters);
    if (naming ? std::ranges::count(missing, naming->file) > 0 : receipt.files.empty()) {
      others.push_back(place_of(upload));
    }
  }
  receipt.notes.push_back(fmt::format("found no {}{}", joined(missing, ", "),
                                      others.empty() ? "" : "; passed over " + some_of(others)));
}

}  // namespace

Sources starters_of(const Lab& lab) {
  Sources starters;
  for (const auto& [name, source] : take_snapshot(lab, lab.folder / "starter", Links::followed)) {
    starters[name] = source.text;
  }
  return starters;
}

Unpacking unpacking_for(const Sources& starters, const std::string& encoding) {
  const auto bytes_wanted = [starters](const std::string& name) -> std::uint64_t {
    if (archive_stem(name)) return for_a_student.bytes;
    return lab_file_named(name, starters) ? source_bytes : metadata_bytes(name);
  };
  return {bytes_wanted, encoding};
}

Choice choose_files(const HandIn& hand_in, const Lab& lab, const std::string& encoding,
                    const fs::path& scratch) {
  const Sources starters = starters_of(lab);
  const Unpacking how = unpacking_for(starters, encoding);
  const ScratchFolder unpacked(scratch);
  Allowance allowance = for_a_student;
  Opened opened;
  // The latest first, so that earlier attempts cannot use up its allowance.
  std::vector<Upload> uploads = hand_in.uploads;
  std::ranges::stable_sort(uploads, std::greater(), &Upload::attempt);
  for (const Upload& upload : uploads)
    open(upload, 0, lab, how, unpacked.path(), allowance, opened);
  const Candidates all = candidates_among(opened.files, lab, starters);

  Choice choice{{.superseded = hand_in.superseded, .notes = hand_in.notes}};
  Receipt& receipt = choice.receipt;
  std::vector<const Upload*> taken;
  Words missing;
  for (const auto& [file, starter] : starters) {
    Candidates candidates = all;
    std::erase_if(candidates,
                  [&file = file](const Candidate& one) { return one.naming.file != file; });
    if (candidates.empty()) {
      missing.push_back(file);
    } else if (const Upload* upload = settle(file, candidates, receipt)) {
      choice.sources[file] = read_file(upload->entry.file, source_bytes);
      taken.push_back(upload);
    }
  }

  // What could not be opened matters unless later uploads have replaced every file.
  Words refusals;
  for (const Upload& refused : opened.refused) {
    const bool replaced = missing.empty() && std::ranges::all_of(taken, [&](const Upload* upload) {
                            return std::tie(upload->attempt, upload->serial) >
                                   std::tie(refused.attempt, refused.serial);
                          });
    const std::string place = refused.entry.path.empty() ? "their folder" : place_of(refused);
    (replaced ? receipt.superseded : refusals).push_back(place + ' ' + refused.entry.problem);
  }
  if (!refusals.empty()) {
    receipt.problem = status::refused;
    receipt.notes.push_back(some_of(refusals));
  } else if (!missing.empty()) {
    if (missing.size() == starters.size()) receipt.problem = status::no_files;
    note_missing(missing, opened, starters, receipt);
  }

  // The hand-in dates from the last upload that counts. An instructor's fix has no date.
  const auto date_from = [&](const Upload& upload) {
    receipt.submitted_at = std::max(receipt.submitted_at, upload.submitted_at);
    receipt.late = std::max(receipt.late, upload.late);
  };
  for (const Upload* upload : taken) date_from(*upload);
  if (taken.empty() || std::ranges::count(taken, fix_attempt, &Upload::attempt) > 0) {
    for (const Upload& upload : uploads) date_from(upload);
  }
  if (!receipt.problem.empty()) choice.sources.clear();
  return choice;
}

Receipt gather(const Lab& lab, const fs::path& uploads, const fs::path& into) {
  HandIn hand_in;
  for (const Entry& entry : list_folder(uploads, unpacking_for(starters_of(lab), ""), into)) {
    hand_in.uploads.push_back({entry});
  }
  const Choice choice = choose_files(hand_in, lab, "", into);
  for (const auto& [name, bytes] : choice.sources) write_file(into / name, bytes);
  return choice.receipt;
}

}  // namespace parlabs::batch
