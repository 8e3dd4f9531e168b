#include "classroom/batch/collect.hpp"

#include <algorithm>

#include "classroom/batch/moment.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/cache.hpp"

namespace parlabs::batch {
namespace {

Download open_download(const fs::path& download, const Sources& starters, const Unpacking& how,
                       const Folder& folder, const fs::path& scratch) {
  std::vector<Entry> entries;
  if (fs::is_directory(download)) {
    entries = list_folder(download, how, folder.top);
  } else {
    try {
      Allowance allowance = for_a_download;
      entries = list_archive(download, how, scratch, allowance);
    } catch (const Fault& fault) {
      throw Fault(download.string() + ' ' + fault.what());
    }
  }
  Words lab_files;
  for (const auto& [name, bytes] : starters) lab_files.push_back(name);
  return sort_out(entries, lab_files);
}

std::string digest_of(const Choice& choice) {
  std::string all = choice.receipt.problem;
  for (const auto& [name, bytes] : choice.sources) all += name + hash_of(bytes);
  return hash_of(all);
}

// Whether the hand-in that stands came in another download, and is the later of the two.
bool is_outdated(const Arrival& arrival, const Receipt& receipt, const Student& student) {
  if (student.arrivals.empty() || !student.receipt.value().problem.empty() ||
      student.arrivals.back().download == arrival.download ||
      student.arrivals.back().digest == arrival.digest) {
    return false;
  }
  const auto time = read_moment(receipt.submitted_at);
  const auto standing = read_moment(student.receipt->submitted_at);
  // On Gradescope a student may go back to an earlier submission.
  if (time && standing && student.identity.platform != "gradescope") {
    return time->utc() < standing->utc();
  }
  return std::ranges::count(student.arrivals, arrival) > 0;
}

// Adds the files that stand and that `chosen` lacks. Returns whether there were any.
bool add_standing(const Student& student, const Sources& chosen, const Folder& folder,
                  HandIn& hand_in) {
  const Receipt& standing = student.receipt.value();
  const std::size_t before = hand_in.uploads.size();
  for (const auto& [name, place] : standing.files) {
    const fs::path file = folder.sources(student.file) / name;
    if (chosen.contains(name) || !fs::exists(file)) continue;
    hand_in.uploads.push_back(
        {{{"another download", name}, file}, INT64_MIN, 0, standing.submitted_at, standing.late});
  }
  return hand_in.uploads.size() > before;
}

// Downloads add up, in whatever order they are run: for each file the latest attempt counts.
// Returns whether that has changed `hand_in`, whose own files are `choice`.
bool join_other_downloads(const std::string& download, const Choice& choice, const Folder& folder,
                          Student& student, HandIn& hand_in) {
  const Arrival arrival{download, digest_of(choice)};
  if (is_outdated(arrival, choice.receipt, student)) {
    hand_in.uploads.clear();
    hand_in.notes = {"their later hand-in, from " + student.arrivals.back().download + ", stands"};
    add_standing(student, {}, folder, hand_in);
    return true;
  }
  const bool has_others = std::ranges::any_of(
      student.arrivals, [&](const Arrival& other) { return other.download != download; });
  std::erase(student.arrivals, arrival);
  student.arrivals.push_back(arrival);
  const std::string& problem = choice.receipt.problem;
  if (!has_others || !(problem.empty() || problem == status::no_files) ||
      !add_standing(student, choice.sources, folder, hand_in)) {
    return false;
  }
  hand_in.notes.emplace_back("the files that this download lacks come from an earlier one");
  return true;
}

bool add_fixes(const fs::path& fixes, const Unpacking& how, HandIn& hand_in) {
  if (!fs::is_directory(fixes)) return false;
  for (Entry& entry : list_folder(fixes, how)) {
    entry.path.insert(entry.path.begin(), "fixes");
    hand_in.uploads.push_back({entry, fix_attempt});
  }
  hand_in.notes.emplace_back("the instructor's files in fixes/ take the place of those handed in");
  return true;
}

}  // namespace

Collected collect(const fs::path& download, const Lab& lab, const Folder& folder, Ledger& ledger) {
  const fs::path scratch = folder.work() / "unpacked";
  fs::remove_all(scratch);  // what a killed run has left
  fs::create_directories(scratch);
  const ScratchFolder unpacked(scratch);
  Sources starters = starters_of(lab);
  const Unpacking how = unpacking_for(starters, ledger.encoding);
  Download found = open_download(download, starters, how, folder, unpacked.path());
  if (found.hand_ins.empty()) {
    throw Fault(download.string() +
                " holds no student's folder or archive, and no platform's files. For one "
                "student's files, use `grade --from`.");
  }

  const std::string source = readable(fs::canonical(download).string());
  Collected collected{{}, found.strays};
  for (auto& [label, hand_in] : found.hand_ins) {
    Student& student = ledger.student(label);
    Choice choice = choose_files(hand_in, lab, ledger.encoding, scratch);
    const bool is_joined = join_other_downloads(source, choice, folder, student, hand_in);
    if (add_fixes(folder.fixes(student.file), how, hand_in) || is_joined) {
      choice = choose_files(hand_in, lab, ledger.encoding, scratch);
    }
    student.identity = hand_in.identity;
    student.receipt = choice.receipt;
    replace_sources(folder, folder.sources(student.file), choice.sources);
    collected.labels.insert(label);
  }
  starters.erase(answers_file);
  replace_sources(folder, folder.base(), starters);
  return collected;
}

}  // namespace parlabs::batch
