#include "classroom/batch/ledger.hpp"

#include <nlohmann/json.hpp>

#include "process/fault.hpp"

namespace parlabs::batch {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, platform, name, platform_id, ids)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Receipt, problem, submitted_at, late, files, superseded, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arrival, download, digest)

namespace {

constexpr int format = 1;

// JSON holds only UTF-8, and a spreadsheet may have saved an instructor's words otherwise.
std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json student_json(const Student& student) {
  return {{"student", student.label},
          {"file", student.file},
          {"identity", student.identity},
          {"receipt", student.receipt ? Json(*student.receipt) : Json()},
          {"arrivals", student.arrivals},
          {"overrides", student.overrides},
          {"overridden_out_of", student.overridden_out_of},
          {"written", student.written},
          {"history", student.history}};
}

Student student_from(const Json& json) {
  Student student{json.at("student"), json.at("file"), json.at("identity").get<Identity>()};
  if (student.file.empty() || student.file.find_first_of("./") != std::string::npos) {
    throw Fault("`" + student.file + "` is no student's file");
  }
  if (!json.at("receipt").is_null()) student.receipt = json.at("receipt").get<Receipt>();
  json.at("arrivals").get_to(student.arrivals);
  json.at("overridden_out_of").get_to(student.overridden_out_of);
  json.at("overrides").get_to(student.overrides);
  json.at("written").get_to(student.written);
  json.at("history").get_to(student.history);
  return student;
}

Ledger ledger_from(const std::string& text) {
  Ledger ledger;
  // Each student is taken out as it is parsed, since a tree of them all would be large.
  const Json json = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth != 2 || event != Json::parse_event_t::object_end || !parsed.contains("student")) {
      return true;
    }
    ledger.students.emplace(parsed.at("student"), student_from(parsed));
    return false;
  });
  for (const auto& [label, student] : ledger.students)
    ledger.folded_files.insert(folded(student.file));
  ledger.lab = json.at("lab");
  if (!json.at("seed").is_null()) ledger.seed = json.at("seed").get<std::uint64_t>();
  ledger.course_file = json.at("course_file");
  ledger.due = json.at("due");
  ledger.encoding = json.at("encoding");
  ledger.roster_column = json.at("roster_column");
  json.at("own_columns").get_to(ledger.own_columns);
  json.at("written_hashes").get_to(ledger.written_hashes);
  return ledger;
}

// Read before the rest, whose shape a later format may have changed.
int format_of(const std::string& text) {
  const auto top_only = [](int depth, Json::parse_event_t, Json&) { return depth <= 1; };
  return Json::parse(text, top_only).at("format");
}

}  // namespace

Student& Ledger::student(const std::string& label) {
  if (const auto known = students.find(label); known != students.end()) return known->second;
  const std::string stem = file_name_for(label);
  std::string file = stem;
  for (int copy = 2; !folded_files.insert(folded(file)).second; ++copy) {
    file = std::to_string(copy) + '-' + stem;
  }
  return students.emplace(label, Student{label, file}).first->second;
}

Ledger load_ledger(const Folder& folder, const std::string& lab) {
  if (!fs::exists(folder.ledger())) return {lab};
  const std::string text = read_file(folder.ledger());
  Ledger ledger;
  bool is_newer = false;
  try {
    is_newer = format_of(text) > format;
    if (!is_newer) ledger = ledger_from(text);
  } catch (const std::exception& error) {
    throw Fault(folder.ledger().string() + " is damaged (" + error.what() +
                "). Restore it, or give --out a new folder.");
  }
  if (is_newer) throw Fault(folder.ledger().string() + " was written by a later parlabs");
  if (!lab.empty() && ledger.lab != lab) {
    throw Fault(folder.top.string() + " holds the results of " + ledger.lab +
                ". Give --out another folder.");
  }
  return ledger;
}

void save_ledger(const Folder& folder, const Ledger& ledger) {
  std::string text = dumped({{"format", format},
                             {"lab", ledger.lab},
                             {"seed", ledger.seed ? Json(*ledger.seed) : Json()},
                             {"course_file", ledger.course_file},
                             {"due", ledger.due},
                             {"encoding", ledger.encoding},
                             {"roster_column", ledger.roster_column},
                             {"own_columns", ledger.own_columns},
                             {"written_hashes", ledger.written_hashes}});
  text.pop_back();
  text += ",\"students\":[";
  for (const auto& [label, student] : ledger.students) {
    text += (text.ends_with('[') ? "\n" : ",\n") + dumped(student_json(student));
  }
  replace_file(folder, folder.ledger(), text + "\n]}\n", Worth::irreplaceable);
}

}  // namespace parlabs::batch
