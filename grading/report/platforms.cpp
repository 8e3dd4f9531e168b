#include "report/platforms.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "course/source.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/repeat.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool passed(const CheckReport& check) {
  return check.status() == Status::passed;
}

// The checks that have a verdict.
std::vector<CheckReport> graded_checks(const Report& report) {
  std::vector<CheckReport> checks = report.checks;
  std::erase_if(checks, [](const CheckReport& check) {
    return check.items.empty() || check.status() == Status::skipped;
  });
  return checks;
}

std::string form_text(const Report& report) {
  const std::vector<std::string>& problems = report[Check::questions].form_problems;
  if (problems.empty()) return "  Every question has an answer that can be read.\n";
  return harmless("  " + joined(problems, "\n  ") + '\n');
}

// Of the questions, only the total.
std::string section_text(const Report& report, const CheckReport& check) {
  if (check.check != Check::questions) return check_text(report, check.check);
  return fmt::format("{} {:<10} {}/{}\n{}", report.lab, "questions", check.score().value_or(0),
                     check.max_score(), form_text(report));
}

std::string opening(const Report& report) {
  std::string lines = text(report.lab, "  ", report.title, "\n");
  for (const std::string& note : report.notes) lines += note + '\n';
  for (const std::string& step : report.next_steps) {
    if (!contains(step, answers_file)) lines += "Next: " + step + '\n';
  }
  if (report.seed) lines += "Repeat: " + repeat_command(report.lab, *report.seed) + '\n';
  return harmless(lines);
}

std::string fault_text(const Report& report) {
  std::string lines =
      "Not graded. This is a fault of the grader, or something that it cannot "
      "check, and says nothing about your work. Please tell your instructor.\n\n";
  for (const CheckReport& check : report.checks) {
    for (const Item& item : check.items) {
      if (item.status == Status::error) lines += item_text(item);
    }
  }
  return lines;
}

Json gradescope_test(const std::string& name, const std::string& output, bool holds) {
  return {{"name", name},
          {"status", holds ? "passed" : "failed"},
          {"output", output},
          {"output_format", "text"},
          {"visibility", "visible"}};
}

Json gradescope(const Report& report) {
  Json results = {{"output_format", "text"},
                  {"stdout_visibility", "hidden"},
                  {"extra_data", {{"graded", report.score().has_value()}}},
                  {"tests", Json::array()}};
  Json& tests = results["tests"];
  if (!report.score()) {
    // Gradescope shows a message only beside a score, so this is none out of none.
    tests.push_back(gradescope_test("Not graded", fault_text(report), false));
    tests.back().update({{"score", 0}, {"max_score", 0}});
    results["output"] = fault_text(report);
    return results;
  }
  for (const CheckReport& check : graded_checks(report)) {
    const bool waits = check.check == Check::questions;
    if (waits) {
      tests.push_back(
          gradescope_test("questions: form", form_text(report), check.form_problems.empty()));
      tests.back().update({{"score", 0}, {"max_score", 0}});
    }
    tests.push_back(gradescope_test(std::string(name_of(check.check)),
                                    check_text(report, check.check), passed(check)));
    tests.back().update({{"score", *check.score()}, {"max_score", check.max_score()}});
    if (waits) tests.back()["visibility"] = "after_due_date";
  }
  results.update({{"score", *report.score()},
                  {"execution_time", std::lround(report.wall_seconds)},
                  {"output", opening(report)}});
  return results;
}

Json prairielearn(const Report& report) {
  if (!report.score()) {
    return {{"gradable", false},
            {"format_errors", Json::array({"Not graded. This attempt does not count."})},
            {"message", fault_text(report)}};
  }
  if (report.unusable) return {{"gradable", false}, {"format_errors", report.notes}};
  Json tests = Json::array();
  for (const CheckReport& check : graded_checks(report)) {
    // PrairieLearn shows a test with all of its points as passed, so a failed gate needs words.
    tests.push_back({{"name", name_of(check.check)},
                     {"description", name_of(check.status())},
                     {"points", *check.score()},
                     {"max_points", check.max_score()},
                     {"output", section_text(report, check)}});
  }
  const double most = report.max_score();
  return {{"gradable", true},
          {"score", most > 0 ? *report.score() / most : 0},
          {"message", opening(report)},
          {"tests", tests}};
}

// With no scores Autolab records none.
Json autolab(const Report& report) {
  Json scores = Json::object();
  for (const CheckReport& check : graded_checks(report)) {
    if (report.score() && check.max_score() > 0) {
      scores[std::string(name_of(check.check))] = *check.score();
    }
  }
  return {{"scores", scores}};
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Json classroom50(const Report& report) {
  Json tests = Json::array();
  for (const CheckReport& check : graded_checks(report)) {
    if (!report.score()) break;
    tests.push_back({{"test-name", name_of(check.check)},
                     {"passed", passed(check)},
                     {"score", *check.score()},
                     {"max-score", check.max_score()}});
  }
  if (!report.score()) {
    tests.push_back({{"test-name", "Not graded: a fault of the grader"},
                     {"passed", false},
                     {"score", 0},
                     {"max-score", 0}});
  }
  const std::string review = variable("REVIEW_URL");
  return {{"schema", "classroom50/result/v1"},
          {"classroom", variable("CLASSROOM")},
          {"assignment", variable("ASSIGNMENT")},
          {"submission", variable("SUBMISSION_TAG")},
          {"commit", variable("COMMIT_URL")},
          {"release", variable("RELEASE_URL")},
          {"review", review.empty() ? variable("COMMIT_URL") : review},
          {"datetime", utc_now()},
          {"score", report.score().value_or(0)},
          {"max-score", report.score() ? report.max_score() : 0},
          {"tests", tests}};
}

}  // namespace

std::string feedback_text(const Report& report) {
  const Report shown = concealed(report);
  if (!shown.score()) return fault_text(shown);
  std::string lines = opening(shown);
  for (const CheckReport& check : graded_checks(shown)) lines += section_text(shown, check);
  if (shown[Check::questions].status() == Status::skipped) {
    lines += "The questions are graded apart.\n" + form_text(shown);
  }
  return lines +
         fmt::format("{} {:<10} {}/{}\n", shown.lab, "score", *shown.score(), shown.max_score());
}

std::string feedback_markdown(const Report& report) {
  return "    " + joined(split(feedback_text(report), '\n'), "\n    ") + '\n';
}

std::string platform_results(const std::string& platform, const Report& report) {
  const Report shown = concealed(report);
  if (platform == "autolab") return feedback_text(report) + json_text(autolab(shown), -1);
  if (platform == "gradescope") return json_text(gradescope(shown));
  return json_text(platform == "prairielearn" ? prairielearn(shown) : classroom50(shown));
}

}  // namespace parlabs
