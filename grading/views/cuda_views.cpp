#include "views/cuda_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "process/strings.hpp"
#include "views/cuda_parts.hpp"

namespace parlabs {
namespace cuda {
namespace {

constexpr std::size_t most_files = 64;
constexpr std::size_t longest_code = 200;
constexpr std::size_t longest_kernel_name = 80;

bool is_sound(const profile::Access::Facts& access) {
  return access.lanes == 0 ||
         (std::has_single_bit(access.size) && access.size <= 16 &&
          access.verb <= profile::Access::Verb::atomic && access.spare < access.needed &&
          std::ranges::max(access.wavefronts) < profile::lanes_in_a_warp);
}

bool is_sound(const profile::Line& line) {
  return std::ranges::all_of(std::array{line.instructions, line.lanes, line.sectors,
                                        line.spare_sectors, line.wavefronts, line.spare_wavefronts},
                             [](double count) { return count >= 0 && count < 1e18; });
}

profile::Profile read_profile(const Trace& trace) {
  profile::Profile run = profile::from_bytes(trace.bytes);
  profile::Course& course = run.course;
  if (!is_sound(run.worst_shared.facts) || !is_sound(run.worst_global.facts) ||
      !std::ranges::all_of(run.lines, [](const auto& line) { return is_sound(line); }) ||
      course.warps > profile::most_warps || course.steps.size() > profile::most_steps) {
    throw wire::Malformed();
  }
  for (std::string* name :
       {&course.kernel, &course.block, &run.worst_shared.array, &run.worst_global.array}) {
    *name = shortened(*name, longest_kernel_name);
  }
  return run;
}

}  // namespace

Listing::Listing(const std::vector<std::string>& paths, const OwnFiles& own_files) {
  for (std::uint32_t index = 0; index < std::min(paths.size(), most_files); ++index) {
    const std::optional<Source> source = own_files(paths[index]);
    if (source) files_[index] = {source->name, split(source->text, '\n')};
  }
}

bool Listing::has(profile::Place place) const {
  const auto file = files_.find(place.file);
  return file != files_.end() && place.line > 0 && place.line <= std::ssize(file->second.lines);
}

std::string Listing::code(profile::Place place) const {
  return shortened(files_.at(place.file).lines.at(place.line - 1), longest_code);
}

std::string Listing::name(profile::Place place) const {
  return has(place) ? fmt::format("{}:{}", file(place), place.line) : "a library's code";
}

std::string amount(double value) {
  const long long whole = std::llround(value);
  if (whole < 1000) return std::to_string(whole);
  if (whole < 1'000'000) return fmt::format("{},{:03}", whole / 1000, whole % 1000);
  return value < 999.5e6 ? fmt::format("{:.3g} M", value / 1e6)
                         : fmt::format("{:.3g} G", value / 1e9);
}

}  // namespace cuda

std::vector<View> cuda_views(const std::vector<Trace>& traces, const OwnFiles& own_files) {
  const Trace* latest = nullptr;  // of the lowest rank
  bool has_other_ranks = false;
  for (const Trace& trace : traces) {
    if (trace.name != cuda::profile::trace_name) continue;
    has_other_ranks |= latest != nullptr && trace.rank != latest->rank;
    if (latest == nullptr || trace.rank <= latest->rank) latest = &trace;
  }
  const auto run = latest != nullptr ? read_as(*latest, cuda::read_profile) : std::nullopt;
  if (!run || run->lines.empty()) return {};
  const cuda::Listing listing(run->files, own_files);
  std::vector<View> views = {lines_view(*run, listing)};
  if (!run->course.steps.empty()) views.push_back(steps_view(run->course, listing));
  if (run->worst_shared.facts.lanes != 0) views.push_back(banks_view(run->worst_shared, listing));
  if (run->worst_global.facts.lanes != 0) views.push_back(sectors_view(run->worst_global, listing));
  for (View& view : views) {
    if (has_other_ranks) view.title += fmt::format(", on rank {}'s GPU", latest->rank);
  }
  return views;
}

}  // namespace parlabs
