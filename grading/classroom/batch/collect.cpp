#include "classroom/batch/collect.hpp"

#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"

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

void add_fixes(const fs::path& fixes, const Unpacking& how, HandIn& hand_in) {
  if (!fs::is_directory(fixes)) return;
  for (Entry& entry : list_folder(fixes, how)) {
    entry.path.insert(entry.path.begin(), "fixes");
    hand_in.uploads.push_back({entry, fix_attempt});
  }
  hand_in.notes.emplace_back("the instructor's files in fixes/ take the place of those handed in");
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

  Collected collected{{}, found.strays};
  for (auto& [label, hand_in] : found.hand_ins) {
    Student& student = ledger.student(label);
    add_fixes(folder.fixes(student.file), how, hand_in);
    const Choice choice = choose_files(hand_in, lab, ledger.encoding, scratch);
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
