#include "report/markup.hpp"

#include <fmt/core.h>

#include "process/unicode.hpp"

namespace parlabs {
namespace {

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
.skipped, .waiting, .quiet { color: #777; }
figure { margin: 1.2em 0; } figcaption { font-size: .9em; white-space: pre-wrap; overflow-wrap: anywhere; margin-top: .3em; }
h2, h3, h4 { overflow-wrap: anywhere; } h4 { margin: 0 0 .4em; }
.wide { overflow-x: auto; } .wide svg { display: block; } pre.wide { white-space: pre; overflow-wrap: normal; font-size: .8em; }
.bar { display: inline-block; height: .9em; background: #47c; }
)";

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

}  // namespace parlabs
