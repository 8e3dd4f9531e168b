#include "classroom/batch/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "checks/grade.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/interrupt.hpp"
#include "process/strings.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/repeat.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::batch {
namespace {

using Json = nlohmann::json;

constexpr int result_format = 1;

std::string hash_of_file(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string hashes;
  std::string chunk(1 << 18, '\0');
  while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    hashes += hash_of(std::string_view(chunk).substr(0, stream.gcount()));
  }
  return hash_of(hashes);
}

// The names and contents of a folder's files, without its folders.
std::string stamp_of_files(const fs::path& folder) {
  std::set<std::string> stamps;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    const bool is_prose = name.ends_with(".md") || name.starts_with('.') || name.ends_with('~');
    if (entry.is_regular_file() && !is_prose) stamps.insert(name + hash_of_file(entry));
  }
  return joined({stamps.begin(), stamps.end()}, "\n");
}

// Ours by content, so that a rebuild changes nothing; the system's by size and date.
std::string stamp_of_tools() {
  std::string stamp = hash_of_file(own_program()) + stamp_of_files(library_folder()) +
                      stamp_of_files(tools_folder() / "common" / "driver");
  for (const std::string& name : tool_names()) {
    for (const std::string& word : tool_words(name)) {
      std::error_code absent;
      if (!word.starts_with('/') || !fs::is_regular_file(word, absent)) continue;
      if (fs::path(word).parent_path() == library_folder() || word == own_program()) continue;
      stamp += fmt::format("{} {} {}\n", name, fs::file_size(word),
                           fs::last_write_time(word).time_since_epoch().count());
    }
  }
  return stamp;
}

std::string fingerprint_of(const Folder& folder, const Task& task, const std::string& file) {
  return hash_of(task.fingerprint + stamp_of_files(folder.sources(file)));
}

Task load_task(const Folder& folder) {
  const Json json = Json::parse(read_file(folder.work() / "task.json"));
  const auto path = [&](const char* key) { return fs::path(json.at(key).get<std::string>()); };
  Task task{path("course_folder"), path("course_file"), path("lab"),
            path("download"),      std::nullopt,        json.at("fingerprint")};
  if (!json.at("seed").is_null()) task.seed = json.at("seed").get<std::uint64_t>();
  return task;
}

void add_part(const Json& check, const Json& part, Result& result) {
  if (part.at("status") != "failed" && part.at("status") != "error") return;
  const Json& findings = check.at("findings");
  const auto finding = std::ranges::find_if(findings, [&](const Json& one) {
    return one.at("part") == part.at("name") && one.at("severity") == "error";
  });
  Miss miss{check.at("name"), part.at("name"), "", part.at("note")};
  if (finding != findings.end()) {
    miss.kind = finding->at("kind");
    miss.message = finding->at("message");
  }
  if (part.at("status") == "error" && result.reason.empty()) result.reason = miss.message;
  miss.message = first_line(miss.message);
  // A check that only waited for an earlier one has no finding, and is not a fault of its own.
  const bool own_fault = finding != findings.end() || miss.check == name_of(Check::questions);
  if (part.at("status") == "failed" && own_fault) result.misses.push_back(miss);
}

Result result_from(const Json& json) {
  const Json& report = json.at("report");
  Result result{std::nullopt, report.at("max_score")};
  if (!report.at("score").is_null()) result.score = report.at("score").get<int>();
  for (const Json& check : report.at("checks")) {
    if (!check.at("score").is_null() && check.at("status") != "skipped") {
      result.checks[check.at("name")] = check.at("score");
    }
    for (const Json& part : check.at("parts")) add_part(check, part, result);
  }
  result.page = json.at("page");
  return result;
}

}  // namespace

Task make_task(const Course& course, const Lab& lab, const fs::path& download, Seed seed) {
  const std::string stamp =
      joined({stamp_of_files(lab.folder), hash_of_file(lab.folder / "solution" / answers_file),
              course.assigned_text(lab.folder), std::to_string(seed.value), stamp_of_tools()},
             "\n");
  return {course.folder(),
          course.file(),
          fs::absolute(lab.folder),
          fs::absolute(download),
          seed.secret ? std::nullopt : std::optional(seed.value),
          hash_of(stamp)};
}

void save_task(const Folder& folder, const Task& task) {
  const Json json = {{"course_folder", task.course_folder.string()},
                     {"course_file", task.course_file.string()},
                     {"lab", task.lab.string()},
                     {"download", task.download.string()},
                     {"seed", task.seed ? Json(*task.seed) : Json()},
                     {"fingerprint", task.fingerprint}};
  replace_file(folder, folder.work() / "task.json", json.dump());
}

std::optional<Result> load_result(const Folder& folder, const Task& task, const std::string& file) {
  try {
    const Json json = Json::parse(read_file(folder.result(file)));
    if (json.at("format") == result_format &&
        json.at("fingerprint") == fingerprint_of(folder, task, file)) {
      return result_from(json);
    }
  } catch (const Json::exception&) {
    // It is missing or damaged, and grading again replaces it.
  }
  return std::nullopt;
}

void save_result(const Folder& folder, const Task& task, const std::string& file,
                 const Report& report) {
  const Json json = {{"format", result_format},
                     {"fingerprint", fingerprint_of(folder, task, file)},
                     {"report", Json::parse(to_json(std::vector{report})).at("labs").at(0)},
                     {"page", report_html(concealed(report))}};
  replace_file(folder, folder.result(file), json.dump(2) + '\n');
}

void grade_student(const Folder& folder, const std::string& file) {
  // A Slurm array can outlive the batch that began it, and meet the next one.
  fs::create_directory(folder.work() / "locks");
  const FileLock lock(folder.work() / "locks" / file);
  const Task task = load_task(folder);
  if (load_result(folder, task, file)) return;

  const Course course(task.course_folder, task.course_file);
  const auto seed = task.seed ? Seed{*task.seed} : course.secret_seed(lab_id(task.lab));
  if (!seed) throw Fault("the course file has lost its secret_seed");
  const std::string fingerprint = fingerprint_of(folder, task, file);
  const Work work{.from = folder.sources(file), .secrets = {folder.top, task.download}};
  Report report = grade_lab(course, task.lab, work, *seed);
  if (report.seed) report.repeat = repeat_command(report.lab, *report.seed);
  throw_if_interrupted();  // the signal may have ended the student's program too
  if (fingerprint == fingerprint_of(folder, task, file)) save_result(folder, task, file, report);
}

}  // namespace parlabs::batch
