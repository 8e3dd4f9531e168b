#include "classroom/batch/choose.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classroom/batch/candidates.hpp"
#include "classroom/batch/opened.hpp"
#include "course/source.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

constexpr std::size_t most_named = 8;

std::string place_of(const Upload& upload) {
  return joined(upload.entry.path, "/");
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
  // The latest first, so that earlier attempts cannot use up its allowance.
  std::vector<Upload> uploads = hand_in.uploads;
  std::ranges::stable_sort(uploads, std::greater(), &Upload::attempt);
  const Opened opened = open_uploads(uploads, lab, how, unpacked.path());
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
