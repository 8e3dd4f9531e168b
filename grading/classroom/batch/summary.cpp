#include "classroom/batch/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "classroom/batch/csv.hpp"
#include "process/strings.hpp"
#include "report/html.hpp"

namespace parlabs::batch {
namespace {

constexpr std::size_t misses_on_terminal = 5;
constexpr std::size_t misses_on_page = 20;

// In rising order.
std::vector<double> scores_in(const Ledger& ledger) {
  std::vector<double> scores;
  for (const auto& [label, student] : ledger.students) {
    const auto score = number_in(cell(student.written, "score"));
    if (score && student.receipt) scores.push_back(*score);
  }
  std::ranges::sort(scores);
  return scores;
}

Words overview(const Summary& summary, const Ledger& ledger) {
  std::map<std::string, int> statuses;
  int late = 0;
  for (const auto& [label, student] : ledger.students) {
    ++statuses[readable(cell(student.written, "status"))];
    late += cell(student.written, "late") == "yes" ? 1 : 0;
  }
  Words counts;
  for (const auto& [status, count] : statuses)
    counts.push_back(fmt::format("{} {}", count, status));
  Words lines = {fmt::format("Students: {} ({}){}.", ledger.students.size(), joined(counts, ", "),
                             late > 0 ? fmt::format("; {} late, with no penalty", late) : "")};
  if (const std::vector<double> scores = scores_in(ledger); !scores.empty()) {
    const std::size_t count = scores.size();
    lines.push_back(fmt::format(
        "Scores out of {}: lowest {}, median {}, mean {}, highest {}.", summary.max_score,
        number_text(scores.front()), number_text((scores[(count - 1) / 2] + scores[count / 2]) / 2),
        number_text(std::accumulate(scores.begin(), scores.end(), 0.0) / count),
        number_text(scores.back())));
  }
  append(lines, summary.facts);
  return lines;
}

std::vector<CommonMiss> commonest(const Summary& summary, std::size_t most) {
  std::vector<CommonMiss> misses;
  for (const auto& [key, miss] : summary.misses) misses.push_back(miss);
  std::ranges::stable_sort(misses, std::greater(), &CommonMiss::students);
  misses.resize(std::min(misses.size(), most));
  return misses;
}

std::string name_of_miss(const Miss& miss) {
  return miss.check == name_of(Check::questions) ? "question " + miss.part
                                                 : miss.part + ": " + miss.kind;
}

std::string row_html(const Words& cells, std::string_view tag = "td") {
  std::string html = "<tr>";
  for (const std::string& markup : cells) html += fmt::format("<{0}>{1}</{0}>", tag, markup);
  return html + "</tr>\n";
}

std::string table_html(const Words& titles, const std::string& rows) {
  return rows.empty() ? "" : "<table>\n" + row_html(titles, "th") + rows + "</table>\n";
}

std::string section_html(std::string_view title, const std::string& body) {
  return body.empty() ? "" : html_element("h2", title) + body;
}

std::string spread_html(const Summary& summary, const Ledger& ledger) {
  const std::vector<double> scores = scores_in(ledger);
  if (scores.empty() || summary.max_score == 0) return "";
  std::array<int, 11> counts{};
  for (const double score : scores) {
    ++counts.at(static_cast<std::size_t>(std::clamp(score * 10 / summary.max_score, 0.0, 10.0)));
  }
  std::string rows;
  for (int tenth = 10; tenth >= 0; --tenth) {
    rows += row_html({tenth == 10 ? "100%" : fmt::format("{} to {}%", 10 * tenth, 10 * tenth + 9),
                      std::to_string(counts.at(tenth)),
                      fmt::format(R"(<span class="bar" style="width:{}px"></span>)",
                                  300 * counts.at(tenth) / std::ranges::max(counts))});
  }
  return table_html({"Score", "Students", ""}, rows);
}

std::string misses_html(const Summary& summary) {
  std::string rows;
  for (const CommonMiss& miss : commonest(summary, misses_on_page)) {
    rows += row_html({std::to_string(miss.students), html_text(name_of_miss(miss.example)),
                      html_text(shortened(miss.example.message, 160))});
  }
  return table_html({"Students", "Finding", "For example"}, rows);
}

std::string students_html(const Ledger& ledger) {
  std::string rows;
  for (const auto& [label, student] : ledger.students) {
    const std::string& name = student.identity.name;
    std::string who = html_text(contains(label, name) ? label : label_of(name, label));
    if (student.receipt)
      who = fmt::format(R"(<a href="reports/{}.html">{}</a>)", student.file, who);
    Words cells = {who};
    for (const char* column : {"score", "status", "submitted_at", "late"}) {
      cells.push_back(html_text(cell(student.written, column)));
    }
    cells.push_back(student.receipt ? html_text(joined(student.receipt->superseded, "; ")) : "");
    rows += row_html(cells);
  }
  return table_html({"Student", "Score", "Status", "Submitted", "Late", "Superseded"}, rows);
}

}  // namespace

void Summary::count_misses(const Result& result) {
  std::set<std::string> counted;  // a crash fails two checks
  for (const Miss& miss : result.misses) {
    const std::string name = name_of_miss(miss);
    if (!counted.insert(name).second) continue;
    ++misses.try_emplace(name, CommonMiss{miss}).first->second.students;
  }
}

std::string summary_text(const Summary& summary, const Ledger& ledger) {
  std::string text = "== " + summary.title + '\n' + joined(overview(summary, ledger), "\n") + '\n';
  const auto add = [&](const std::string& title, const Words& lines) {
    if (!lines.empty()) text += '\n' + title + '\n';
    for (const std::string& line : lines) text += "  " + readable(line) + '\n';
  };
  Words misses;
  for (const CommonMiss& miss : commonest(summary, misses_on_terminal)) {
    misses.push_back(fmt::format("{} ({})", name_of_miss(miss.example), miss.students));
  }
  add("Commonest findings", misses);
  add("Scores that moved", summary.moved);
  add("To look at", summary.notices);
  return text;
}

std::string summary_html(const Summary& summary, const Ledger& ledger) {
  return html_page(summary.title,
                   html_element("h1", summary.title) + html_list(overview(summary, ledger)) +
                       section_html("To look at", html_list(summary.notices)) +
                       section_html("Scores that moved", html_list(summary.moved)) +
                       section_html("Spread of scores", spread_html(summary, ledger)) +
                       section_html("Commonest findings", misses_html(summary)) +
                       section_html("Students", students_html(ledger)));
}

std::string student_html(const Student& student, const std::string& lab,
                         const std::optional<Result>& result) {
  const Receipt& receipt = student.receipt.value();
  std::string html = html_element("h1", student.label);
  const std::string score = cell(student.written, "score");
  if (score != cell(student.history.back(), "score")) {
    html += html_element("p", fmt::format("Your instructor has set your score to {} out of {}.",
                                          score, cell(student.written, "max_score")));
  }
  html += result ? result->page : html_element("h2", lab + ": not graded");

  Words lines;
  if (!receipt.submitted_at.empty()) lines.push_back("Submitted at " + receipt.submitted_at);
  if (cell(student.written, "late") == "yes") lines.emplace_back("Late");
  for (const auto& [file, place] : receipt.files) {
    lines.push_back(place == file ? file : fmt::format("{}, from {}", file, place));
  }
  for (const std::string& earlier : receipt.superseded) lines.push_back("Superseded: " + earlier);
  for (const std::string& note : receipt.notes) lines.push_back("Note: " + note);
  return html_page(lab + ", " + student.label, html + section_html("Hand-in", html_list(lines)));
}

}  // namespace parlabs::batch
