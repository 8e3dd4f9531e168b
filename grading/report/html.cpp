#include "report/html.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/strings.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

constexpr std::size_t longest_code = 200;

std::string points_text(std::optional<int> score, int max_score) {
  return score ? fmt::format("{}/{}", *score, max_score) : "not graded";
}

std::string finding_html(const std::string& part, const Finding& finding) {
  const std::size_t break_at = std::min(finding.message.find('\n'), finding.message.size());
  std::string html = fmt::format("<div class=\"finding{}\">\n<p><b>{}{}:</b> {}</p>\n",
                                 finding.is_error() ? "" : " hint", html_text(part),
                                 finding.is_error() ? "" : ", hint",
                                 html_text(finding.message.substr(0, break_at)));
  html += html_element("p", finding.input, "quiet");
  std::vector<std::string> lines;
  for (const Location& place : finding.locations) {
    lines.push_back(trimmed(fmt::format("{}:{}  {}", place.file, place.line, place.note)));
    if (!place.code.empty()) lines.push_back("    " + shortened(place.code, longest_code));
  }
  return html + html_element("pre", joined(lines, "\n")) +
         html_element("p", trimmed(finding.message.substr(break_at))) + "</div>\n";
}

std::string item_html(const Item& item) {
  std::string html;
  for (const Finding& finding : item.findings) html += finding_html(item.part, finding);
  for (const Figure& figure : item.figures) {
    html += html_element("p",
                         fmt::format("{}: {}: {} ({})", item.part, figure.budget.label,
                                     rounded(figure.value), bound_text(figure.budget)),
                         figure.met() ? "" : "failed");
  }
  if (!item.printed.empty()) {
    html +=
        html_element("p", item.part + ": your code printed") + html_element("pre", item.printed);
  }
  return html;
}

std::string overview_html(const Report& report) {
  std::string html = "<table>\n<tr><th>Check</th><th>Points</th><th>Parts</th></tr>\n";
  for (const CheckReport& check : report.checks) {
    if (check.items.empty()) continue;
    const bool counts = !check.score() || check.max_score() > 0;
    html += fmt::format("<tr><td>{}</td><td>{}</td><td>", name_of(check.check),
                        counts ? points_text(check.score(), check.max_score()) : "");
    std::vector<std::string> parts;
    for (const Item& item : check.items) {
      const std::string_view status =
          only_waits({check.check, {item}}) ? "waiting" : name_of(item.status);
      parts.push_back(
          fmt::format("{0} <span class=\"{1}\">{1}</span>", html_text(item.part), status));
    }
    html += joined(parts, ", ") + "</td></tr>\n";
  }
  return html + "</table>\n";
}

// A picture keeps its size on a narrow screen, and scrolls, so that its labels stay legible.
std::string picture_html(const std::string& svg) {
  return "<div class=\"wide\" tabindex=\"0\">" + svg + "</div>";
}

std::string views_html(const std::vector<View>& views) {
  std::string html;
  for (const View& view : views) {
    const auto draw = [&]<class Content>(const Content& content) {
      if constexpr (std::is_same_v<Content, View::Markup>) {
        return html_element("h4", view.title) + "<style>" + content.style_sheet + "</style>" +
               content.html;
      } else {
        return picture_html(svg_of({view.title, content}));
      }
    };
    html += "<figure>" + std::visit(draw, view.content) + html_element("figcaption", view.caption) +
            "</figure>\n";
  }
  const auto is_timeline = [](const View& view) {
    return std::holds_alternative<Timeline>(view.content);
  };
  if (std::ranges::none_of(views, is_timeline)) return html;
  return html + html_element("p", "To zoom in, use --format trace, and open that file in Perfetto.",
                             "quiet");
}

std::string anchor_of(const Report& report, const PartViews& part) {
  return html_text(report.lab + '-' + part.part);
}

std::string links_to_views(const Report& report) {
  std::vector<std::string> links;
  for (const PartViews& part : report.observed) {
    links.push_back(
        fmt::format("<a href=\"#{}\">{}</a>", anchor_of(report, part), html_text(part.part)));
  }
  return links.empty() ? "" : "<p>See what your code did: " + joined(links, ", ") + "</p>\n";
}

std::string printed_html(std::string_view heading, const std::string& printed) {
  constexpr std::size_t longest = 20'000;
  if (printed.empty()) return "";
  return html_element("h3", heading) + html_element("pre", shortened(printed, longest));
}

std::string provenance_html(const Report& report) {
  std::vector<std::string> facts;
  if (report.seed) facts.push_back(fmt::format("seed {}", *report.seed));
  for (const auto& [tool, version] : report.tool_versions) {
    facts.push_back(fmt::format("{} {}", tool, version));
  }
  for (const auto& [file, hash] : report.file_hashes) {
    facts.push_back(file + ' ' + hash.substr(0, 8));
  }
  return html_element("p", joined(facts, " · "), "quiet");
}

}  // namespace

std::string report_html(const Report& report) {
  std::string html =
      html_element("h2", fmt::format("{}: {}", trimmed(report.lab + ' ' + report.title),
                                     points_text(report.score(), report.max_score())));
  html += overview_html(report) + links_to_views(report);
  for (const CheckReport& check : report.checks) {
    std::string details;
    for (const Item& item : check.items) details += item_html(item);
    for (const std::string& note : notes_of_parts(check)) details += html_element("p", note);
    for (const std::string& note : check.notes) details += html_element("p", note, "quiet");
    if (!details.empty()) html += html_element("h3", name_of(check.check)) + details;
  }
  for (const PartViews& part : report.observed) {
    html += fmt::format("<h3 id=\"{}\">{}: what your code did</h3>\n", anchor_of(report, part),
                        html_text(part.part)) +
            html_element("p", part.input, "quiet") + views_html(part.views);
  }
  if (!report.drawings.empty()) html += html_element("h3", "Pictures");
  for (const Drawing& drawing : report.drawings)
    html += "<figure>" + picture_html(drawing.svg) + "</figure>\n";
  if (!report.next_steps.empty()) html += html_element("h3", "Next") + html_list(report.next_steps);
  if (report.status() != Status::passed && !report.repeat.empty()) {
    html += html_element("h3", "Repeat") + html_element("pre", report.repeat);
  }
  if (!report.debug.empty())
    html += html_element("h3", "Debug") + html_element("pre", report.debug);
  return html + provenance_html(report);
}

std::string to_html(const Execution& execution, std::string_view title) {
  std::string html = html_element("h2", title) +
                     html_element("p", verdict_text(execution), name_of(execution.status()));
  for (const auto& [label, finding] : labelled_findings(execution)) {
    html += finding_html(label, finding);
  }
  if (!execution.views.empty()) {
    html += html_element("h3", "What the program did") + views_html(execution.views);
  }
  if (const std::string costs = costs_text(execution); !costs.empty()) {
    html += html_element("h3", "Costs") + html_element("pre", costs, "wide");
  }
  return html_page(title, html + printed_html("It printed", execution.printed) +
                              printed_html("On standard error", execution.errors));
}

std::string to_html(const std::vector<Report>& reports) {
  std::vector<std::string> labs;
  std::string body;
  for (const Report& report : reports) {
    labs.push_back(report.lab);
    body += report_html(report);
    for (const std::string& note : report.notes) body += html_element("p", note);
  }
  return html_page(joined(labs, ", "), body);
}

}  // namespace parlabs
