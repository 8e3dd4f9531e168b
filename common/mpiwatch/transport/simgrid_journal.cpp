#include "mpiwatch/transport/simgrid_journal.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "driver/record.hpp"
#include "driver/wire.hpp"

namespace parlabs::mpiwatch::transport {
namespace {

constexpr std::size_t spans_kept = 24'000;
constexpr std::size_t messages_kept = 8'000;

}  // namespace

Journal::Journal(int ranks, std::function<double()> clock)
    : clock_(std::move(clock)),
      ranks_(ranks),
      rows_(traces::row_count(ranks)),
      traffic_(rows_.size() * rows_.size()),
      spans_(spans_kept),
      messages_(messages_kept) {}

void Journal::note_call(int rank, const Place& call) {
  count_time(rank);
  ranks_[rank].total.line = call.is_call() ? line_of(call) : traces::no_line;
  update(rank);
}

void Journal::note_collective(int rank, bool runs) {
  ranks_[rank].in_collective = runs;
  update(rank);
}

void Journal::note_message(const Operation& send, double duration) {
  const double end = clock_();
  const int from = send.place.rank;
  const std::int64_t bytes = send.message.contents.bytes();
  keep({std::max(0.0, end - duration), end, bytes, from, send.peer, send.tag, line_of(send.place)},
       messages_);
  traces::Traffic& traffic = traffic_[traces::row_of(from, ranks_.size()) * rows_.size() +
                                      traces::row_of(send.peer, ranks_.size())];
  traffic.messages += 1;
  traffic.bytes += bytes;
}

void Journal::note_transfer(int from, int to, int change) {
  for (const int rank : {from, to}) {
    ranks_[rank].transfers += change;
    update(rank);
  }
}

void Journal::note_end(int rank) {
  count_time(rank);
  if (std::exchange(ranks_[rank].total.doing, traces::ended) == traces::ended) return;
  if (++ended_ == std::ssize(ranks_)) write(rank);
}

int Journal::line_of(const Place& call) {
  const auto [known, is_new] = line_at_.try_emplace(call.offset, lines_.size());
  if (is_new) {
    auto& function = lines_.emplace_back().function;
    std::string_view(call.function).copy(function.data(), function.size());
  }
  return known->second;
}

void Journal::update(int rank) {
  count_time(rank);
  Rank& state = ranks_[rank];
  if (state.total.doing == traces::ended) return;
  state.total.doing = state.total.line == traces::no_line ? traces::computing
                      : state.in_collective               ? traces::collective
                      : state.transfers > 0               ? traces::transferring
                                                          : traces::waiting;
}

void Journal::count_time(int rank) {
  Rank& state = ranks_[rank];
  auto& [times, doing, line] = state.total;
  const double now = clock_();
  if (now <= state.since || doing == traces::ended) return;
  const traces::Span span{std::exchange(state.since, now), now, rank, doing, line};
  times[doing] += span.end - span.start;
  if (line != traces::no_line) lines_[line].times[doing] += span.end - span.start;
  add_to_slices(span);
  if (state.growing.doing == doing && state.growing.line == line && span.start > 0) {
    state.growing.end = now;
  } else {
    keep(std::exchange(state.growing, span), spans_);
  }
}

void Journal::add_to_slices(const traces::Span& span) {
  while (span.end > heading_.slice_seconds * traces::slices) widen_slices();
  const double width = heading_.slice_seconds;
  traces::Slices& row = rows_[traces::row_of(span.rank, ranks_.size())];
  for (int slice = span.start / width; slice < traces::slices && slice * width < span.end;
       ++slice) {
    row[slice][span.doing] +=
        std::min(span.end, (slice + 1) * width) - std::max(span.start, slice * width);
  }
}

void Journal::widen_slices() {
  heading_.slice_seconds *= 2;
  for (traces::Slices& row : rows_) {
    for (int slice = 1; slice < traces::slices; ++slice) {
      for (int doing = 0; doing < traces::ended; ++doing) {
        row[slice / 2][doing] += std::exchange(row[slice][doing], 0);
      }
    }
  }
}

template <class Event>
void Journal::keep(const Event& event, boost::circular_buffer<Event>& latest) {
  if (event.end == 0) return;
  if (latest.full()) heading_.kept_from = std::max(heading_.kept_from, latest.front().end);
  latest.push_back(event);
}

void Journal::write(int last_rank) {
  if (std::exchange(written_, true)) return;
  std::vector<traces::RankTotal> totals;
  for (int rank = 0; rank < std::ssize(ranks_); ++rank) {
    count_time(rank);
    keep(ranks_[rank].growing, spans_);
    totals.push_back(ranks_[rank].total);
  }
  heading_.seconds = clock_();
  heading_.last_rank = last_rank;
  std::string bytes;
  wire::Writer writer(bytes);
  writer.put(heading_);
  writer.put_array(lines_);
  writer.put_array(totals);
  writer.put_array(rows_);
  writer.put_array(traffic_);
  writer.put_array(spans_);
  writer.put_array(messages_);
  std::vector<record::Site> sites(lines_.size());
  for (const auto& [offset, line] : line_at_) sites.at(line).stack = Place{{}, offset}.stack();
  record::trace(traces::journal, bytes, sites);
}

}  // namespace parlabs::mpiwatch::transport
