#include "views/mpi_traces.hpp"

#include <algorithm>

#include "driver/wire.hpp"
#include "process/words.hpp"

namespace parlabs::mpi_views {
namespace {

constexpr std::size_t most_ranks = 4096;

void require(bool holds) {
  if (!holds) throw wire::Malformed();
}

bool is_amount(double number) {
  return number >= 0 && number < 1e18;
}

template <class T>
bool is_index(int index, const std::vector<T>& items) {
  return index >= 0 && index < std::ssize(items);
}

void check(const Journal& journal) {
  const auto are_times = [](const Times& times) { return std::ranges::all_of(times, is_amount); };
  const auto is_line = [&](int line) { return line == no_line || is_index(line, journal.sites); };
  const auto& [seconds, slice_seconds, kept_from, last_rank] = journal.heading;
  require(is_amount(seconds) && is_amount(slice_seconds) && is_amount(kept_from));
  require(last_rank >= 0 && last_rank < std::ssize(journal.ranks) &&
          journal.ranks.size() <= most_ranks);
  const std::size_t rows = row_count(journal.ranks.size());
  require(journal.rows.size() == rows && journal.traffic.size() == rows * rows);
  require(std::ranges::all_of(journal.site_times, are_times));
  for (const auto& [times, doing, line] : journal.ranks) {
    require(are_times(times) && doing >= computing && doing <= ended && is_line(line));
  }
  for (const auto& [messages, bytes] : journal.traffic) {
    require(is_amount(messages) && is_amount(bytes));
  }
  for (const auto& [start, end, rank, doing, line] : journal.spans) {
    require(is_amount(start) && is_amount(end) && is_index(rank, journal.ranks) &&
            doing >= computing && doing < ended && is_line(line));
  }
  for (const Message& message : journal.messages) {
    require(is_amount(message.start) && is_amount(message.end) &&
            is_index(message.from, journal.ranks) && is_index(message.to, journal.ranks) &&
            is_index(message.line, journal.sites));
  }
}

Journal journal_in(const Trace& trace) {
  wire::Reader reader(trace.bytes);
  Journal journal{};
  journal.heading = reader.get<Heading>();
  for (const auto& [letters, times] : reader.get_array<Line>()) {
    require(journal.sites.size() < trace.places.size());
    journal.sites.push_back(
        {{letters.begin(), std::ranges::find(letters, '\0')}, trace.places[journal.sites.size()]});
    journal.site_times.push_back(times);
  }
  journal.ranks = reader.get_array<RankTotal>();
  journal.rows = reader.get_array<Slices>();
  journal.traffic = reader.get_array<Traffic>();
  journal.spans = reader.get_array<Span>();
  journal.messages = reader.get_array<Message>();
  check(journal);
  return journal;
}

Deadlock deadlock_in(const Trace& trace) {
  constexpr std::size_t longest_function = 40;
  require(trace.places.size() <= most_ranks);
  wire::Reader reader(trace.bytes);
  Deadlock deadlock;
  for (const Location& place : trace.places) {
    deadlock.stalls.push_back(reader.get<Stall>());
    deadlock.sites.push_back({std::string(reader.get_text().substr(0, longest_function)), place});
    require(deadlock.stalls.back().target < std::ssize(trace.places));
  }
  do {
    const int rank = reader.get<std::int32_t>();
    require(is_index(rank, deadlock.stalls) && std::ranges::count(deadlock.chain, rank) == 0);
    deadlock.chain.push_back(rank);
  } while (!reader.done());
  return deadlock;
}

}  // namespace

std::string CallSite::line() const {
  return place.line > 0 ? text(place.file, ":", place.line) : "";
}

std::string CallSite::name() const {
  return place.line > 0 ? function + " at " + line() : function;
}

bool Journal::was_stopped() const {
  return std::ranges::any_of(ranks, [](const RankTotal& rank) { return rank.doing != ended; });
}

std::vector<std::string> Journal::row_names() const {
  std::vector<std::string> names;
  const int count = static_cast<int>(ranks.size());
  for (int first = 0, rank = 0; rank < count; ++rank) {
    if (rank + 1 < count && row_of(rank + 1, count) == row_of(rank, count)) continue;
    names.push_back(first == rank ? text(rank) : text(first, " to ", rank));
    first = rank + 1;
  }
  return names;
}

std::optional<Journal> read_journal(const std::vector<Trace>& traces) {
  return read_first(traces, journal, journal_in);
}

std::optional<Deadlock> read_deadlock(const std::vector<Trace>& traces) {
  return read_first(traces, stalls, deadlock_in);
}

std::string name_ranks(const std::vector<int>& ranks) {
  if (ranks.size() == 1) return text("rank ", ranks[0]);
  if (ranks.size() == 2) return text("ranks ", ranks[0], " and ", ranks[1]);
  if (!ranks.empty() && ranks.back() - ranks.front() + 1 == std::ssize(ranks)) {
    return text("ranks ", ranks.front(), " to ", ranks.back());
  }
  if (ranks.size() == 3) return text("ranks ", ranks[0], ", ", ranks[1], " and ", ranks[2]);
  return count_of(std::ssize(ranks), "rank");
}

}  // namespace parlabs::mpi_views
