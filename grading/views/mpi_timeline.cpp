// The ranks and their messages on the virtual clock: the whole run, and a close-up of a large one.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "picture/shares.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "views/mpi_traffic.hpp"
#include "views/mpi_views.hpp"
#include "views/timelines.hpp"

namespace parlabs {
namespace mpi_views {
namespace {

const std::array<ColourName, ended> looks = {{{0, "computing"},
                                              {4, "message on its way"},
                                              {2, "collective"},
                                              {Timeline::waiting, "waiting in MPI"}}};
const ColourName stopped{3, "in this call at the stop"};

constexpr int ranks_in_close_up = 16;

struct Window {
  double start;
  double end;
  int ranks;  // the first so many
};

Timeline empty_timeline(const std::vector<std::string>& names) {
  Timeline timeline{.axis = "virtual time", .legend = {looks.begin(), looks.end()}, .unit = 1};
  for (const std::string& name : names) timeline.lanes.push_back({"rank " + name});
  return timeline;
}

// The clock stands still at a stop, so what each rank was doing gets some room after it.
void add_stop(const Journal& journal, double end, Timeline& timeline) {
  const double room = end > 0 ? end / 4 : 1e-9;
  for (std::size_t rank = 0; rank < timeline.lanes.size(); ++rank) {
    const auto& [times, doing, line] = journal.ranks[rank];
    if (doing == ended) continue;
    timeline.lanes[rank].spans.push_back(
        line == no_line
            ? Timeline::Span{end, end + room, "", looks[computing].colour, "computing at the stop"}
            : Timeline::Span{end, end + room, journal.sites[line].function, stopped.colour,
                             "at the stop in " + journal.sites[line].name()});
  }
  timeline.legend.push_back(stopped);
}

// Its times count from the window's start.
Timeline in_detail(const Journal& journal, const Window& window) {
  std::vector<std::string> names(window.ranks);
  for (int rank = 0; rank < window.ranks; ++rank) names[rank] = text(rank);
  Timeline timeline = empty_timeline(names);
  for (const auto& [start, end, rank, doing, line] : journal.spans) {
    if (rank >= window.ranks || end <= window.start || start >= window.end) continue;
    const CallSite* site = line == no_line ? nullptr : &journal.sites[line];
    timeline.lanes[rank].spans.push_back(
        {std::max(start, window.start) - window.start, std::min(end, window.end) - window.start,
         site != nullptr ? site->function : "", looks[doing].colour,
         text(site != nullptr ? site->name() + ": " : "", looks[doing].name, ", ",
              time_text(end - start))});
  }
  for (const auto& [start, end, bytes, from, to, tag, line] : journal.messages) {
    if (std::max(from, to) >= window.ranks || start < window.start || end > window.end) continue;
    timeline.arrows.push_back({from, to, start - window.start, end - window.start,
                               text(count_of(bytes, "byte"), " from rank ", from, " to ", to,
                                    ", tag ", tag, ": ", journal.sites[line].name())});
  }
  if (journal.was_stopped() && window.end == journal.heading.seconds) {
    add_stop(journal, window.end - window.start, timeline);
  }
  return with_used_colours(std::move(timeline));
}

Timeline in_slices(const Journal& journal) {
  Timeline timeline = empty_timeline(journal.row_names());
  const int ranks = static_cast<int>(journal.ranks.size());
  std::vector<int> members(journal.rows.size());
  for (int rank = 0; rank < ranks; ++rank) ++members[row_of(rank, ranks)];
  for (std::size_t row = 0; row < journal.rows.size(); ++row) {
    for (int slice = 0; slice < slices; ++slice) {
      const double start = slice * journal.heading.slice_seconds;
      const double end = std::min(start + journal.heading.slice_seconds, journal.heading.seconds);
      for (int doing = 0; doing < ended && start < end; ++doing) {
        const double share = journal.rows[row][slice][doing] / (members[row] * (end - start));
        if (!(share > 0)) continue;
        timeline.lanes[row].spans.push_back(
            {start, end, "", looks[doing].colour, "", std::min(share, 1.0)});
      }
    }
  }
  return with_used_colours(std::move(timeline));
}

// The last steps before a stop, or else the busiest of those that were kept.
std::optional<Window> close_up_of(const Journal& journal) {
  const int ranks = std::min<int>(ranks_in_close_up, std::ssize(journal.ranks));
  std::vector<double> changes{journal.heading.kept_from};
  for (const Span& span : journal.spans) {
    if (span.rank < ranks && span.end > journal.heading.kept_from) changes.push_back(span.end);
  }
  std::ranges::sort(changes);
  const std::size_t steps = std::min<std::size_t>(changes.size() - 1, 48 + 5 * ranks);
  Window window{changes[changes.size() - 1 - steps], journal.heading.seconds, ranks};
  for (std::size_t last = steps; !journal.was_stopped() && last < changes.size(); ++last) {
    const double length = changes[last] - changes[last - steps];
    if (length > 0 && length < window.end - window.start) {
      window = {changes[last - steps], changes[last], ranks};
    }
  }
  if (window.start >= window.end) return std::nullopt;
  return window;
}

double sum(const Times& times) {
  return std::accumulate(times.begin(), times.end(), 0.0);
}

std::string percent(double part, double whole) {
  return part > 0 && part < 0.005 * whole ? "under 1%" : fmt::format("{:.0f}%", 100 * part / whole);
}

// A sentence, if one rank does much more of this than the others.
std::string uneven(const Journal& journal, Doing doing, const std::string& does) {
  const auto time = [doing](const RankTotal& rank) { return rank.times[doing]; };
  double mean = 0;
  for (const RankTotal& rank : journal.ranks) mean += time(rank) / std::ssize(journal.ranks);
  const auto busiest = std::ranges::max_element(journal.ranks, {}, time);
  if (time(*busiest) - mean < 0.15 * journal.heading.seconds) return "";
  return text(" The load is uneven: rank ", busiest - journal.ranks.begin(), " ", does, " for ",
              time_text(time(*busiest)), ", and an average rank for ", time_text(mean), ".");
}

std::string where_time_goes(const Journal& journal) {
  const double whole = journal.heading.seconds * static_cast<double>(journal.ranks.size());
  Times all{};
  for (const RankTotal& rank : journal.ranks) {
    std::ranges::transform(all, rank.times, all.begin(), std::plus());
  }
  std::string words =
      text(" An average rank computes for ", percent(all[computing], whole),
           " of that, moves data for ", percent(all[transferring] + all[collective], whole),
           " and waits in MPI for ", percent(all[waiting], whole));
  if (const double gone = whole - sum(all); gone >= 0.005 * whole) {
    words += text("; for ", percent(gone, whole), " it has already ended");
  }
  words += ".";

  // The compiler may have made several calls of one line.
  std::map<std::string, double> by_line;
  for (std::size_t line = 0; line < journal.sites.size(); ++line) {
    by_line[journal.sites[line].name()] += sum(journal.site_times[line]);
  }
  const auto dearest =
      std::ranges::max_element(by_line, {}, [](const auto& line) { return line.second; });
  if (dearest != by_line.end() && dearest->second >= 0.05 * whole) {
    words += text(" The call that takes longest is ", dearest->first, ", with ",
                  percent(dearest->second, whole), ".");
  }
  return words + uneven(journal, computing, "computes") +
         uneven(journal, transferring, "sends and receives");
}

std::string where_it_stopped(const Journal& journal) {
  constexpr std::size_t most_named = 3;
  std::map<std::string, std::vector<int>> ranks_at;
  for (int rank = 0; rank < std::ssize(journal.ranks); ++rank) {
    const auto& [times, doing, line] = journal.ranks[rank];
    if (doing == ended) continue;
    ranks_at[line == no_line ? "computing" : "in " + journal.sites[line].name()].push_back(rank);
  }
  std::vector<std::pair<std::string, std::vector<int>>> groups(ranks_at.begin(), ranks_at.end());
  // The few that differ from the rest are the likely cause.
  std::ranges::stable_sort(groups, {}, [](const auto& group) { return group.second.size(); });
  std::vector<std::string> pieces;
  for (const auto& [doing, ranks] : groups) {
    if (pieces.size() == most_named) break;
    pieces.push_back(name_ranks(ranks) + (ranks.size() == 1 ? " was " : " were ") + doing);
  }
  return " At the stop, " + joined(pieces, "; ") +
         (groups.size() > most_named ? "; and so on." : ".");
}

std::string caption_of(const Journal& journal, const Timeline& timeline) {
  std::string caption = "The times are those of a model of a cluster.";
  if (!timeline.arrows.empty() && is_drawn_in_full(timeline)) {
    caption += " An arrow is a message, from when it leaves to when it has arrived.";
  }
  const std::string seconds = time_text(journal.heading.seconds);
  if (journal.was_stopped()) {
    caption += " The run was stopped after " + seconds;
    if (const auto last = journal.heading.last_rank; journal.ranks[last].doing == computing) {
      caption += text(" in the code of rank ", last,
                      ", whose time since its last MPI call is not counted");
    }
    return caption + "." + where_it_stopped(journal);
  }
  return caption + " The run takes " + seconds + "." + where_time_goes(journal);
}

}  // namespace
}  // namespace mpi_views

std::vector<View> rank_views(const std::vector<Trace>& traces) {
  using namespace mpi_views;
  const std::optional<Journal> journal = read_journal(traces);
  constexpr double least_seconds = 100e-9;  // an empty function takes a few nanoseconds
  if (!journal || (journal->heading.seconds < least_seconds && !journal->was_stopped())) return {};
  const int ranks = static_cast<int>(journal->ranks.size());
  const bool is_whole = journal->heading.kept_from == 0;
  const Timeline whole =
      is_whole ? in_detail(*journal, {0, journal->heading.seconds, ranks}) : in_slices(*journal);
  std::vector<View> views{
      {"Timeline of " + count_of(ranks, "rank"), caption_of(*journal, whole), whole}};
  if (is_whole && is_drawn_in_full(whole)) return views;

  if (const std::optional<Window> window = close_up_of(*journal)) {
    const bool has_all = window->ranks == ranks;
    views.push_back(
        {journal->was_stopped() ? "Close-up of the last steps" : "Close-up of a busy stretch",
         text("The ", time_text(window->end - window->start), " that begin ",
              time_text(window->start), " into the run",
              has_all ? "" : text(", for ranks 0 to ", window->ranks - 1),
              ". An arrow is a message", has_all ? "." : " between two of these."),
         in_detail(*journal, *window)});
  }
  if (auto traffic = traffic_view(*journal)) views.push_back(std::move(*traffic));
  return views;
}

}  // namespace parlabs
