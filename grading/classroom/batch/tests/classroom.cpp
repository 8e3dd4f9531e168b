#include "classroom/batch/tests/classroom.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::batch::testing {

void write_files(const fs::path& folder, const Files& files) {
  for (const auto& [path, bytes] : files) {
    fs::create_directories((folder / path).parent_path());
    if (bytes.starts_with("-> ")) {
      fs::create_symlink(bytes.substr(3), folder / path);
    } else if (!path.ends_with('/')) {
      write_file(folder / path, bytes);
    }
  }
}

std::string packed(const Files& files, const std::string& name) {
  const ScratchFolder scratch;
  archive* writer = archive_write_new();
  archive_write_set_format_filter_by_ext(writer, name.c_str());
  archive_write_open_filename(writer, (scratch / name).c_str());
  for (const auto& [path, bytes] : files) {
    archive_entry* entry = archive_entry_new();
    const bool is_link = bytes.starts_with("-> ");
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_mode(entry, 0755 | (path.ends_with('/') ? AE_IFDIR
                                          : is_link           ? AE_IFLNK
                                                              : AE_IFREG));
    if (is_link) archive_entry_set_symlink(entry, bytes.substr(3).c_str());
    archive_entry_set_size(entry, is_link ? 0 : std::ssize(bytes));
    archive_write_header(writer, entry);
    if (!is_link) archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return read_file(scratch / name);
}

Files work(const std::string& folder, int score) {
  return {{folder + "answers.toml", "month = 3\n"},
          {folder + "hello.cpp", std::to_string(score)},
          {folder + "version.cpp", "// version"}};
}

Files operator+(Files files, const Files& more) {
  append(files, more);
  return files;
}

const Lab& lab04() {
  static const Lab lab = load_lab(find_lab(course_folder(), "lab04"));
  return lab;
}

std::map<std::string, Cells> rows_of(const fs::path& file) {
  const Table table = read_table(file, "", [](const Words&, const Words&) { return true; }).value();
  std::map<std::string, Cells> rows;
  for (const Row& row : table.rows) {
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      rows[row.cells.front()][table.header[index]] = row.cells[index];
    }
  }
  return rows;
}

void Classroom::run(const Files& files) {
  const ScratchFolder download;
  write_files(download.path(), files);
  run_on(download.path());
}

void Classroom::run_on(const fs::path& download) {
  const FolderClaim claim(folder);
  ledger = load_ledger(folder, "lab04");
  ledger.due = due;
  ledger.encoding = encoding;
  std::optional<Roster> roster;
  if (fs::exists(scratch / "roster.csv")) {
    roster = read_roster(scratch / "roster.csv", lab04(), column, encoding);
  }
  const Collected collected = collect(download, lab04(), folder, ledger);
  const Task task{"", "", "", "", 1, "fingerprint"};
  for (const auto& [label, student] : ledger.students) {
    if (!fs::exists(folder.sources(student.file))) continue;
    const int score = std::atoi(read_file(folder.sources(student.file) / "hello.cpp").c_str());
    Report report{"lab04"};
    for (const Check check : all_checks) report.checks.push_back({check});
    report[Check::output].items = {
        {"version", score},
        {"hello", 100 - score, Status::failed, {{Kind::wrong_output, "<b>no greeting</b>"}}}};
    save_result(folder, task, student.file, report);
  }
  published = publish(folder, ledger, lab04(), task, collected, roster);
}

void Classroom::edit_grades(const std::string& old_text, const std::string& new_text) const {
  std::string text = read_file(folder.grades());
  ASSERT_THAT(text, ::testing::HasSubstr(old_text));
  write_file(folder.grades(), text.replace(text.find(old_text), old_text.size(), new_text));
}

// The status stands in for a score that is empty.
Scores Classroom::scores() const {
  Scores scores;
  for (const auto& [student, cells] : rows_of(folder.grades())) {
    scores[student] = cells.at(cells.at("score").empty() ? "status" : "score");
  }
  return scores;
}

const Receipt& Classroom::receipt(const std::string& student) const {
  return ledger.students.at(student).receipt.value();
}

std::string fault_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Fault& fault) {
    return fault.what();
  }
  return "no fault";
}

}  // namespace parlabs::batch::testing
