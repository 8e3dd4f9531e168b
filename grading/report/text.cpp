#include "report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "process/strings.hpp"

namespace parlabs {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t page_width = 100;
constexpr std::size_t widest_code = 90;

std::string figures_text(const Item& item) {
  std::string text;
  for (const Figure& figure : item.figures) {
    text += wrapped("  " + item.part + ": ",
                    fmt::format("{}: {} ({})", figure.budget.label, rounded(figure.value),
                                bound_text(figure.budget)),
                    4);
  }
  return text;
}

// `shown` holds the findings so far: one that fails two checks is spelt out once.
std::string item_text(const Item& item, std::vector<Finding>& shown) {
  const std::string lead = "  " + item.part + ": ";
  std::string text;
  for (const Finding& finding : item.findings) {
    if (finding.locations.empty() || std::ranges::find(shown, finding) == shown.end()) {
      text += finding_text(item.part, finding);
      shown.push_back(finding);
    } else {
      text += wrapped(lead, "as above, " + split(finding.message, '\n').front(), 4);
    }
  }
  if (!item.printed.empty()) {
    text += lead + "your code printed\n";
    for (const std::string& line : split(item.printed, '\n')) text += "    | " + line + '\n';
  }
  return harmless(text);
}

std::string notes_text(const CheckReport& check) {
  std::string text;
  for (const std::string& note : notes_of_parts(check)) text += wrapped("  ", note, 4);
  for (const std::string& note : check.notes) text += wrapped("  ", note, 2);
  return harmless(text);
}

std::string wall_time_text(const CheckReport& check) {
  Words times;
  for (const Item& item : check.items) {
    if (item.status != Status::passed || !item.wall_seconds) continue;
    times.push_back(fmt::format("{} {} ms", item.part, rounded(*item.wall_seconds * 1000)));
  }
  return times.empty()
             ? ""
             : wrapped("  ", "wall time with the checkers on, not graded: " + joined(times, ", "),
                       4);
}

std::string check_text(const Report& report, const CheckReport& check,
                       std::vector<Finding>& shown) {
  std::string status(name_of(check.status()));
  if (check.status() >= Status::failed) std::ranges::transform(status, status.begin(), ::toupper);
  // A failed gate costs its points in a later check, and "FAILED 10/10" would only puzzle.
  const bool only_a_gate_failed =
      check.status() == Status::failed && check.score() == check.max_score();
  const bool waits = only_waits(check);
  std::string text =
      fmt::format("{} {:<10} {}", report.lab, name_of(check.check), waits ? "waiting" : status);
  if (check.score() && check.max_score() > 0 && (waits || !only_a_gate_failed)) {
    text += fmt::format("  {}/{}", *check.score(), check.max_score());
  }
  text += '\n';
  for (const Item& item : check.items) {
    // Beside a failure, the budgets that were met would only bury it.
    if (check.status() == Status::passed) text += figures_text(item);
    text += item_text(item, shown);
  }
  return text + notes_text(check) + wall_time_text(check);
}

}  // namespace

Words notes_of_parts(const CheckReport& check) {
  Words lines;
  Words done;
  for (const Item& item : check.items) {
    if (item.note.empty() || std::ranges::find(done, item.note) != done.end()) continue;
    done.push_back(item.note);
    Words parts;
    for (const Item& other : check.items) {
      if (other.note == item.note) parts.push_back(other.part);
    }
    lines.push_back(joined(parts, ", ") + ": " + item.note);
  }
  return lines;
}

bool only_waits(const CheckReport& check) {
  return check.status() == Status::failed && check.check != Check::questions &&
         std::ranges::none_of(check.items, [](const Item& item) {
           return std::ranges::any_of(item.findings, &Finding::is_error);
         });
}

std::string wrapped(std::string lead, const std::string& text, std::size_t indent) {
  std::string page;
  for (std::string line : split(text, '\n')) {
    do {
      const std::size_t room = page_width - std::min(lead.size(), page_width / 2);
      const std::size_t end = line.size() <= room ? std::string::npos : line.rfind(' ', room);
      page.append(lead).append(line, 0, end) += '\n';
      line = end == std::string::npos ? "" : line.substr(end + 1);
      lead.assign(indent, ' ');
    } while (!line.empty());
  }
  return page;
}

std::string finding_text(const std::string& part, const Finding& finding) {
  const std::size_t break_at = std::min(finding.message.find('\n'), finding.message.size());
  std::string headline = finding.message.substr(0, break_at);
  if (!finding.input.empty()) headline += " (" + finding.input + ")";
  std::string text = wrapped("  " + part + (finding.is_error() ? ": " : ", hint: "), headline, 4);
  for (const Location& place : finding.locations) {
    std::string line = fmt::format("    {}:{}", place.file, place.line);
    if (!place.note.empty()) line += "  " + place.note;
    const std::string code = shortened(place.code, widest_code);
    if (!code.empty())
      line += (line.size() + code.size() + 2 <= page_width ? "  " : "\n      ") + code;
    text += line + '\n';
  }
  return text + wrapped("    ", trimmed(finding.message.substr(break_at)), 4);
}

std::string harmless(std::string text) {
  std::erase(text, '\r');
  std::ranges::replace(text, '\t', ' ');
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, '?');
  return text;
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  std::tm parts{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
  return text.data();
}

std::string rounded(double number) {
  return std::abs(number) >= 100 ? fmt::format("{:.0f}", number) : fmt::format("{:.3g}", number);
}

std::string bound_text(const Budget& budget) {
  return (budget.at_least ? "at least " : "at most ") + rounded(budget.bound);
}

std::string item_text(const Item& item) {
  std::vector<Finding> shown;
  return item_text(item, shown) + notes_text({Check::build, {item}});
}

std::string check_text(const Report& report, Check check) {
  std::vector<Finding> shown;
  return check_text(report, report[check], shown);
}

std::string report_text(const Report& report) {
  std::vector<Finding> shown;
  std::string text = fmt::format("== {}  {}\n", report.lab, report.title);
  for (const std::string& note : report.notes) text += wrapped("", harmless(note), 2);
  for (const CheckReport& check : report.checks) text += check_text(report, check, shown);
  const std::string score =
      report.score() ? fmt::format("{}/{}", *report.score(), report.max_score()) : "not graded";
  text += fmt::format("{} {:<10} {}  (graded in {:.1f} s)\n", report.lab, "score", score,
                      report.wall_seconds);
  for (const Drawing& drawing : report.drawings) {
    if (drawing.file.empty()) continue;
    text += harmless(fmt::format("Picture: {}  ({})\n", drawing.file, drawing.title));
  }
  for (const std::string& step : report.next_steps) text += wrapped("Next: ", harmless(step), 6);
  if (report.status() != Status::passed && !report.repeat.empty())
    text += "Repeat: " + report.repeat + '\n';
  if (!report.debug.empty()) text += "Debug: " + report.debug + '\n';
  return text;
}

std::string lab_text(const Lab& lab) {
  std::string text = fmt::format("== {}  {}\nHandout: {}\n", lab.id, lab.title,
                                 (lab.folder / "README.md").string());
  for (const Part& part : lab.parts) {
    text += fmt::format("\nstarter/{} ({}): output {}, safety {}, time {} points\n", part.source,
                        part.model, part.worth(Check::output), part.worth(Check::safety),
                        part.worth(Check::time));
    for (const Budget& budget : part.budgets) {
      text += wrapped("  ", budget.label + ": " + bound_text(budget), 4);
    }
  }
  for (const Part& part : lab.dropped_parts) {
    text += fmt::format("\nstarter/{}: your instructor has dropped this part\n", part.source);
  }
  if (!lab.questions.empty()) text += "\nQuestions, to answer in starter/answers.toml\n";
  for (const Question& question : lab.questions) {
    constexpr std::array forms = {"one letter", "every letter that applies", "a number"};
    text += fmt::format("\n{} ({}; {} points)\n", question.id,
                        forms.at(static_cast<std::size_t>(question.form)), question.points);
    text += wrapped("  ", question.prompt, 2);
    char letter = 'a';
    for (const std::string& choice : question.choices) {
      text += wrapped(fmt::format("    {}) ", letter++), choice, 7);
    }
  }
  return text;
}

}  // namespace parlabs
