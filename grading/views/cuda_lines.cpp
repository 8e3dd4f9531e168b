// The student's source, with the counters of each line.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/html.hpp"
#include "views/cuda_parts.hpp"

namespace parlabs::cuda {
namespace {

using profile::Line;
using profile::Place;

constexpr std::size_t most_lines = 150;  // with counters
constexpr int longest_gap = 5;           // of lines without, which are shown between them

// On a narrow page, a line's counters go under its code.
constexpr const char* line_styles = R"(
.cuda-lines { width: 100%; font-size: 13px; line-height: 1.35; font-variant-numeric: tabular-nums; }
.cuda-lines th, .cuda-lines td { padding: 1px 6px; border: 0; text-align: right; white-space: nowrap; }
.cuda-lines th { white-space: normal; vertical-align: bottom; border-bottom: 1px solid #888; }
.cuda-lines .cuda-code { width: 100%; text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; font-family: monospace; }
.cuda-lines .cuda-number { opacity: .65; }
.cuda-lines .cuda-file { text-align: left; font-weight: bold; padding-top: 6px; overflow-wrap: anywhere; white-space: normal; }
.cuda-lines b { border: 1.5px solid; border-radius: 3px; padding: 0 3px; }
@media (max-width: 640px) {
  .cuda-lines, .cuda-lines tbody { display: block; font-size: 12px; }
  .cuda-lines tr { display: grid; grid-template-columns: 2.6em 1.1fr .7fr 1.2fr 1.2fr; }
  .cuda-lines th, .cuda-lines td { padding: 1px 2px; min-width: 0; white-space: normal; }
  .cuda-lines .cuda-number { grid-row: span 2; padding-right: 6px; white-space: nowrap; }
  .cuda-lines .cuda-code { grid-column: 2 / -1; width: auto; }
  .cuda-lines .cuda-file { grid-column: 1 / -1; }
  .cuda-lines th.cuda-code, .cuda-lines .cuda-quiet td:empty:not(.cuda-code) { display: none; }
}
)";

double cost_of(const Line& line) {
  return line.instructions + line.sectors + line.wavefronts;
}

double active_lanes(const Line& line) {
  return line.lanes / std::max(line.instructions, 1e-9);
}

double idle_lanes(const Line& line) {
  return profile::lanes_in_a_warp * line.instructions - line.lanes;
}

bool diverges(const Line& line) {
  return line.instructions > 0 && std::round(10 * active_lanes(line)) < 240;
}

// Of what the best layout would need.
double multiple(double needed, double spare) {
  return needed / std::max(needed - spare, 1.0);
}

bool is_wasteful(double needed, double spare) {
  return multiple(needed, spare) >= 1.5;
}

void add(Line& sum, const Line& more) {
  sum.instructions += more.instructions;
  sum.lanes += more.lanes;
  sum.sectors += more.sectors;
  sum.spare_sectors += more.spare_sectors;
  sum.wavefronts += more.wavefronts;
  sum.spare_wavefronts += more.spare_wavefronts;
}

// Kernels may share a line. All that is not the student's becomes the first.
std::vector<Line> merged(const std::vector<Line>& lines, const Listing& listing) {
  std::map<Place, Line> by_place;
  for (const Line& line : lines) {
    const Place place = listing.has(line.place) ? line.place : Place();
    add(by_place.try_emplace(place, Line{place}).first->second, line);
  }
  std::vector<Line> result;
  result.reserve(by_place.size());
  for (const auto& [place, line] : by_place) result.push_back(line);
  return result;
}

std::string traffic_cell(double needed, double spare) {
  if (needed == 0) return "<td></td>";
  const std::string mark =
      is_wasteful(needed, spare) ? fmt::format("<b>{:.2g}×</b> ", multiple(needed, spare)) : "";
  return "<td>" + mark + amount(needed) + "</td>";
}

std::string counter_cells(const Line& line) {
  const std::string lanes = fmt::format("{:.1f}", active_lanes(line));
  const std::string issued = line.instructions == 0
                                 ? "<td></td><td></td>"
                                 : fmt::format("<td>{}</td><td>{}</td>", amount(line.instructions),
                                               diverges(line) ? "<b>" + lanes + "</b>" : lanes);
  return issued + traffic_cell(line.sectors, line.spare_sectors) +
         traffic_cell(line.wavefronts, line.spare_wavefronts);
}

std::string row(const std::string& number, const std::string& code, const Line& line, double heat) {
  const std::string look =
      cost_of(line) == 0 ? R"(class="cuda-quiet")"
                         : fmt::format(R"-(style="background:rgba(230,120,0,{:.2f})")-", heat / 2);
  return fmt::format(
             R"(<tr {}><td class="cuda-number">{}</td><td class="cuda-code">{}</td>{}</tr>)", look,
             number, html_text(code), counter_cells(line)) +
         '\n';
}

std::string table(const std::vector<Line>& lines, const Line& total, const Listing& listing) {
  const double hottest = std::max(cost_of(std::ranges::max(lines, {}, cost_of)), 1.0);
  std::string html =
      R"(<table class="cuda-lines"><tr><th></th><th class="cuda-code"></th><th>warp instructions</th>)"
      "<th>active lanes</th><th>global sectors</th><th>shared wavefronts</th></tr>\n";
  Place last;  // that has been shown
  for (const Line& line : lines) {
    const Place place = line.place;
    if (!listing.has(place)) {
      html += row("", "(" + listing.name(place) + ")", line, cost_of(line) / hottest);
      continue;
    }
    if (last.line == 0 || last.file != place.file) {
      html += R"(<tr><td class="cuda-file" colspan="6">)" + html_text(listing.file(place)) +
              "</td></tr>\n";
      last = {place.file, std::max(place.line - 3, 0)};
    } else if (place.line - last.line > longest_gap + 1) {
      html += row("⋮", "", {}, 0);
      last.line = place.line - 3;
    }
    while (++last.line < place.line) html += row(text(last.line), listing.code(last), {}, 0);
    html += row(text(place.line), listing.code(place), line, cost_of(line) / hottest);
  }
  return html + row("", "(in all)", total, 0) + "</table>\n";
}

std::string what_stands_out(const std::vector<Line>& lines, const Line& total,
                            const Listing& listing) {
  const Line hottest = std::ranges::max(lines, {}, cost_of);
  std::string words =
      fmt::format("The hottest is {}, with {:.0f}% of that sum.", listing.name(hottest.place),
                  100 * cost_of(hottest) / std::max(cost_of(total), 1.0));
  if (const Line line = std::ranges::max(lines, {}, idle_lanes);
      diverges(line) && idle_lanes(line) > 0.05 * total.lanes) {
    words += fmt::format(" Most lanes idle at {}, where {:.1f} of 32 are active.",
                         listing.name(line.place), active_lanes(line));
  }
  const auto mention = [&](const char* noun, double Line::*needed, double Line::*spare) {
    const Line line = std::ranges::max(lines, {}, spare);
    if (!is_wasteful(line.*needed, line.*spare)) return;
    words += fmt::format(" {} takes {} {} where {} could do.", listing.name(line.place),
                         amount(line.*needed), noun, amount(line.*needed - line.*spare));
  };
  mention("sectors", &Line::sectors, &Line::spare_sectors);
  mention("wavefronts", &Line::wavefronts, &Line::spare_wavefronts);
  return words;
}

}  // namespace

View lines_view(const profile::Profile& run, const Listing& listing) {
  std::vector<Line> lines = merged(run.lines, listing);
  Line total;
  for (const Line& line : lines) add(total, line);
  std::string caption = text(
      "Counted on the simulated GPU, over ", amount(static_cast<double>(run.launches)),
      run.launches == 1 ? " launch" : " launches",
      run.is_final != 0 ? "" : " before the run was cut short",
      ". The stronger a line's shade, the more instructions, sectors and wavefronts it takes. ",
      what_stands_out(lines, total, listing),
      " Active lanes are a mean over all of a line's instructions. A box marks fewer than 24, or a "
      "multiple of what the best layout needs.");
  if (run.followed < run.instructions) {
    caption += fmt::format(
        " Instructions, lanes and multiples are estimated from a sample, {:.2g}% of the "
        "instructions; sectors and wavefronts are exact.",
        std::min(99.0,
                 100 * static_cast<double>(run.followed) / static_cast<double>(run.instructions)));
  }
  if (lines.size() > most_lines) {
    caption +=
        text(" Only the ", most_lines, " hottest of ", lines.size(), " lines have counters.");
    std::ranges::stable_sort(lines, std::greater(), cost_of);
    lines.resize(most_lines);
    std::ranges::sort(lines, {}, &Line::place);
  }
  return {"Counters by line", caption, View::Markup{table(lines, total, listing), line_styles}};
}

}  // namespace parlabs::cuda
