// The warps of one block, step by step, with the lanes that work and those that idle.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/html.hpp"
#include "views/cuda_parts.hpp"

namespace parlabs::cuda {
namespace {

using profile::Course;
using profile::lanes_in_a_warp;
using profile::Step;

constexpr std::size_t warps_shown = 8;

constexpr const char* step_styles = R"(
.cuda-steps { width: 100%; table-layout: fixed; font-size: 12px; line-height: 1.3; }
.cuda-steps th, .cuda-steps td { padding: 2px; border: 0; vertical-align: middle; white-space: nowrap; overflow: hidden; }
.cuda-steps th { text-align: center; font-weight: normal; }
.cuda-steps .cuda-number { width: 2.6em; text-align: right; padding-right: 6px; }
.cuda-steps .cuda-code { width: 30%; font-family: monospace; text-overflow: ellipsis; }
.cuda-steps svg { display: block; width: 100%; min-width: 0; height: 14px; background: #f6c98b; fill: #005a9c; }
.cuda-steps .cuda-full { fill: #9dbfda; }
.cuda-steps .cuda-barrier td { border-bottom: 1px dashed; padding-bottom: 4px; }
.cuda-steps .cuda-barrier + tr td { padding-top: 4px; }
.cuda-steps .cuda-note { white-space: normal; font-style: italic; }
.cuda-keys { font-size: 13px; } .cuda-keys span { white-space: nowrap; margin-right: 1em; }
.cuda-keys i { display: inline-block; width: 1.4em; height: .9em; margin-right: .3em; }
@media (max-width: 640px) {
  .cuda-steps .cuda-code { width: 0; padding: 0; font-size: 0; }
  .cuda-steps th span { display: none; }
  .cuda-steps th, .cuda-steps td { padding-left: 1px; padding-right: 1px; }
}
)";

constexpr const char* keys =
    R"(<div class="cuda-keys"><span><i style="background:#9dbfda"></i>full warp</span> )"
    R"(<span><i style="background:#005a9c"></i>active lane</span> )"
    R"(<span><i style="background:#f6c98b"></i>idle lane</span> )"
    R"(<span><i style="height:.3em;border-top:1px dashed"></i>barrier</span></div>)";

// Of a large block, those that differ from the warp before them come first.
std::vector<std::uint32_t> warps_to_show(const Course& course) {
  std::vector<std::uint32_t> different;
  std::vector<std::uint32_t> alike;
  for (std::uint32_t warp = 0; warp < course.warps; ++warp) {
    const auto differs = [&](const Step& step) { return step.lanes[warp] != step.lanes[warp - 1]; };
    (warp == 0 || std::ranges::any_of(course.steps, differs) ? different : alike).push_back(warp);
  }
  std::vector<std::uint32_t> shown;
  const std::size_t count = std::min(different.size(), warps_shown);
  for (std::size_t i = 0; i < count; ++i) shown.push_back(different[i * different.size() / count]);
  append(shown, alike);
  shown.resize(std::min(shown.size(), warps_shown));
  std::ranges::sort(shown);
  return shown;
}

std::string lanes_cell(const Step& step, std::uint32_t warp) {
  const std::uint32_t lanes = step.lanes[warp];
  if (lanes == 0) return "<td></td>";
  std::string path;
  for (int first = std::countr_zero(lanes); first < lanes_in_a_warp;) {
    const int length = std::countr_one(lanes >> first);
    if (length > 0) path += fmt::format("M{} 0h{}v1H{}z", first, length, first);
    first += length + 1;
  }
  return fmt::format(
      R"(<td><svg viewBox="0 0 32 1" preserveAspectRatio="none"><title>warp {}: {} of 32 lanes, {})"
      R"(</title><path{} d="{}"/></svg></td>)",
      warp, std::popcount(lanes), count_of(step.instructions, "instruction"),
      lanes == ~0U ? R"( class="cuda-full")" : "", path);
}

std::string table(const Course& course, const std::vector<std::uint32_t>& warps,
                  const Listing& listing) {
  const auto note = [&](const std::string& words) {
    return fmt::format(R"(<tr><td></td><td class="cuda-note" colspan="{}">{}</td></tr>)",
                       warps.size() + 1, words) +
           '\n';
  };
  std::string html =
      R"(<table class="cuda-steps"><tr><th class="cuda-number">line</th><th class="cuda-code"></th>)";
  for (const std::uint32_t warp : warps) html += fmt::format("<th><span>warp </span>{}</th>", warp);
  html += "</tr>\n";
  for (const Step& step : course.steps) {
    const bool is_own = listing.has(step.place);
    const std::string code = is_own ? trimmed(listing.code(step.place)) : "";
    html += fmt::format(
        R"(<tr{} title="{}"><td class="cuda-number">{}</td><td class="cuda-code">{}</td>)",
        step.ends_at_barrier != 0 ? R"( class="cuda-barrier")" : "",
        html_text(listing.name(step.place) + "  " + code), is_own ? text(step.place.line) : "",
        html_text(code));
    for (const std::uint32_t warp : warps) html += lanes_cell(step, warp);
    html += "</tr>\n";
    if (step.times > 1) {
      html += note(
          text(step.period == 1 ? "That step is" : text("The last ", step.period, " steps are"),
               " taken ", amount(step.times), " times in a row."));
    }
  }
  if (course.end == Course::End::cut) html += note("The later steps are left out.");
  if (course.end == Course::End::stopped) html += note("The kernel was stopped in this block.");
  return html + "</table>\n";
}

std::string what_stands_out(const Course& course, const Listing& listing) {
  const Step* worst = nullptr;
  int most_idle = 0;
  int its_warps = 0;
  for (const Step& step : course.steps) {
    int warps = 0;
    int idle = 0;
    for (const std::uint32_t lanes : step.lanes) {
      warps += lanes != 0 ? 1 : 0;
      idle += lanes != 0 ? std::popcount(~lanes) : 0;
    }
    if (idle > most_idle) std::tie(worst, most_idle, its_warps) = std::tuple(&step, idle, warps);
  }
  if (worst == nullptr) return "No lane idles in these steps.";
  return text("At worst, ", count_of(its_warps, "warp"), its_warps == 1 ? " runs " : " run ",
              listing.name(worst->place), " with ", its_warps * lanes_in_a_warp - most_idle, " of ",
              its_warps * lanes_in_a_warp, " lanes active.");
}

}  // namespace

View steps_view(const Course& course, const Listing& listing) {
  const std::vector<std::uint32_t> warps = warps_to_show(course);
  std::string caption = text(
      "Block ", course.block, " of ", course.kernel, ", from launch ", course.launch,
      ". Time runs down, and each warp's 32 lanes run across. A step lasts until the lanes change "
      "or meet a barrier, and has the line of most of its work. A warp with idle lanes takes as "
      "long as a full one; one that is blank skips the step, at no cost. ",
      what_stands_out(course, listing));
  if (warps.size() < course.warps) {
    caption += text(" Of its ", course.warps, " warps, ", warps.size(),
                    " are shown, first those that differ from the warp before.");
  }
  const auto is_blank = [&](std::uint32_t warp) { return course.steps.back().lanes[warp] == 0; };
  if (course.end != Course::End::finished && std::ranges::any_of(warps, is_blank)) {
    caption += " The simulator runs one warp at a time, so it may not have come to a blank one.";
  }
  return {"Warps by step", caption,
          View::Markup{keys + table(course, warps, listing), step_styles}};
}

}  // namespace parlabs::cuda
