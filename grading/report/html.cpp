#include "report/html.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/strings.hpp"
#include "process/unicode.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

constexpr std::size_t longest_code = 200;

constexpr std::string_view style_sheet = R"(
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 58em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.6em; } h2 { font-size: 1.3em; margin-top: 1.6em; } h3 { font-size: 1.1em; }
table { border-collapse: collapse; margin: .6em 0; }
th, td { padding: .25em 1em .25em 0; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
p, li, pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: .4em 0; }
pre { font-size: .9em; background: #8881; padding: .5em .7em; }
.finding { border-left: 3px solid #d33; padding-left: .9em; margin: 1em 0; }
.hint { border-color: #888; }
.passed { color: #1a8a3c; } .failed { color: #d33; } .error { color: #b70; }
.skipped, .quiet { color: #777; }
figure { margin: 1em 0; } svg { max-width: 100%; height: auto; }
.bar { display: inline-block; height: .9em; background: #47c; }
)";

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
  if (!item.note.empty()) html += html_element("p", item.part + ": " + item.note);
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
      const std::string_view status = name_of(item.status);
      parts.push_back(
          fmt::format("{0} <span class=\"{1}\">{1}</span>", html_text(item.part), status));
    }
    html += joined(parts, ", ") + "</td></tr>\n";
  }
  return html + "</table>\n";
}

std::string views_html(const std::vector<View>& views) {
  std::string html;
  for (const View& view : views) {
    const auto draw = [&]<class Content>(const Content& content) {
      if constexpr (std::is_same_v<Content, View::Markup>) {
        return html_element("h4", view.title) + "<style>" + content.style_sheet + "</style>" +
               content.html;
      } else {
        return "<div class=\"wide\">" + svg_of({view.title, content}) + "</div>";
      }
    };
    html += "<figure>" + std::visit(draw, view.content) + html_element("figcaption", view.caption) +
            "</figure>\n";
  }
  return html;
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

std::string html_text(std::string_view bytes) {
  std::string html;
  for_each_character(bytes, [&](int code, std::string_view character) {
    if (code < ' ' && code != '\n' && code != '\t' && code != '\r') {
      html += "\uFFFD";
    } else if (code == '<' || code == '>' || code == '&' || code == '"' || code == '\'') {
      html += fmt::format("&#{};", code);
    } else if (code != '\r') {
      html += character;
    }
  });
  return html;
}

std::string html_element(std::string_view tag, std::string_view text, std::string_view style) {
  if (text.empty()) return "";
  const std::string attribute = style.empty() ? "" : fmt::format(" class=\"{}\"", style);
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag, attribute, html_text(text));
}

std::string html_list(const std::vector<std::string>& lines) {
  std::string items;
  for (const std::string& line : lines) items += html_element("li", line);
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     html_text(title), style_sheet, body);
}

std::string report_html(const Report& report) {
  std::string html =
      html_element("h2", fmt::format("{}: {}", trimmed(report.lab + ' ' + report.title),
                                     points_text(report.score(), report.max_score())));
  html += overview_html(report);
  for (const CheckReport& check : report.checks) {
    std::string details;
    for (const Item& item : check.items) details += item_html(item);
    for (const std::string& note : check.notes) details += html_element("p", note, "quiet");
    if (!details.empty()) html += html_element("h3", name_of(check.check)) + details;
  }
  for (const PartViews& part : report.observed) {
    html += html_element("h3", part.part + ": what your code did") +
            html_element("p", part.input, "quiet") + views_html(part.views);
  }
  if (!report.drawings.empty()) html += html_element("h3", "Pictures");
  for (const Drawing& drawing : report.drawings) html += "<figure>" + drawing.svg + "</figure>\n";
  if (!report.next_steps.empty()) html += html_element("h3", "Next") + html_list(report.next_steps);
  if (report.status() != Status::passed && !report.repeat.empty()) {
    html += html_element("h3", "Repeat") + html_element("pre", report.repeat);
  }
  return html + provenance_html(report);
}

std::string to_html(const Execution& execution, std::string_view title) {
  return html_page(title, html_element("h2", title) +
                              html_element("pre", execution_text(execution)) +
                              views_html(execution.views));
}

std::string to_html(const std::vector<Report>& reports) {
  std::vector<std::string> labs;
  std::string body;
  for (const Report& report : reports) {
    labs.push_back(report.lab);
    body += report_html(report);
  }
  return html_page(joined(labs, ", "), body);
}

}  // namespace parlabs
