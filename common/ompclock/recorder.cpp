#include "ompclock/recorder.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "driver/record.hpp"
#include "driver/wire.hpp"
#include "ompclock/notes.hpp"

namespace parlabs::ompclock {
namespace {

constexpr std::size_t most_exact = 50'000;
constexpr std::size_t most_places = 1000;
// Enough to get from the run time to the student's line. Recursion would make all others differ.
constexpr std::uint32_t frames_kept = 14;

std::size_t index_of(Activity activity) {
  return static_cast<std::size_t>(activity);
}

}  // namespace

Recorder::Recorder(int cores) : slice_count_(cores <= 32 ? 1024 : 256) {
  lanes_.reserve(most_traced_threads);
  exact_.reserve(most_exact);
  places_.reserve(most_places);
  places_.emplace_back();
  lane_of(cores - 1);
  lanes_.front().wait.reset();
}

Recorder::Lane* Recorder::lane_of(int thread) {
  threads_ = std::max<std::uint32_t>(threads_, thread + 1);
  while (lanes_.size() < std::min(threads_, most_traced_threads)) {
    lanes_.emplace_back().slices.resize(slice_count_);
  }
  return thread < std::ssize(lanes_) ? &lanes_[thread] : nullptr;
}

Recorder::Site Recorder::site_of(Stack stack) {
  stack.depth = std::min(stack.depth, frames_kept);
  std::fill(stack.frames.begin() + stack.depth, stack.frames.end(), 0);
  const auto known = std::ranges::find_if(
      places_, [&](const Place& place) { return place.stack.frames == stack.frames; });
  if (known != places_.end()) return known - places_.begin();
  if (places_.size() == most_places) return 0;
  places_.push_back({stack});
  return places_.size() - 1;
}

// Unwinding is slow. Past the exact stretches, a sample stands for a slice's length of the
// activity.
Recorder::Site Recorder::sample_site(Activity activity, Nanoseconds time, Construct place) {
  Sampler& sampler = samplers_[index_of(activity)];
  sampler.unsampled += time;
  if (exact_.size() < most_exact || sampler.unsampled >= slice_length_) {
    sampler = {sampler.unsampled % slice_length_, site_of(stack_for(place))};
  }
  return sampler.site;
}

void Recorder::book(Lane& lane, Nanoseconds end, Activity activity, Site site) {
  if (end <= lane.booked) return;
  const Stretch stretch{std::exchange(lane.booked, end), end,
                        static_cast<std::uint32_t>(&lane - lanes_.data()), activity, site};
  places_[site].times[index_of(activity)] += end - stretch.start;
  if (stretch.start < exact_until_) keep_exact(lane, stretch);
  add_to_slices(lane, stretch);
}

void Recorder::keep_exact(Lane& lane, const Stretch& stretch) {
  Stretch* last = lane.last_exact ? &exact_[*lane.last_exact] : nullptr;
  if (last != nullptr && last->activity == stretch.activity && last->site == stretch.site) {
    last->end = stretch.end;
    return;
  }
  lane.last_exact = exact_.size();
  exact_.push_back(stretch);
  if (exact_.size() == most_exact) exact_until_ = stretch.end;
}

void Recorder::add_to_slices(Lane& lane, const Stretch& stretch) {
  for (; stretch.end > slice_length_ * std::ssize(lane.slices); slice_length_ *= 2) {
    for (Lane& each : lanes_) {
      for (std::size_t slice = 1; slice < slice_count_; ++slice) {
        const Times times = std::exchange(each.slices[slice], {});
        Times& merged = each.slices[slice / 2];
        std::ranges::transform(merged, times, merged.begin(), std::plus());
      }
    }
  }
  Nanoseconds time = stretch.start;
  for (Nanoseconds slice = time / slice_length_; time < stretch.end; ++slice) {
    const Nanoseconds end = std::min(stretch.end, (slice + 1) * slice_length_);
    lane.slices[slice][index_of(stretch.activity)] += end - std::exchange(time, end);
  }
}

void Recorder::lose(int thread, Nanoseconds start, Nanoseconds time, Delay delay, Construct place) {
  Lane* lane = lane_of(thread);
  if (lane == nullptr || time == 0) return;
  const Activity activity = delay == Delay::lock ? Activity::lock : Activity::overhead;
  book(*lane, start, Activity::work);
  book(*lane, start + time, activity, sample_site(activity, time, place));
}

void Recorder::begin_wait(int thread, Nanoseconds time, Activity cause, Construct place) {
  Lane* lane = lane_of(thread);
  if (lane == nullptr) return;
  book(*lane, time, Activity::work);
  lane->wait = {.cause = cause, .place = place};
}

void Recorder::end_wait(int thread, Nanoseconds time) {
  Lane* lane = lane_of(thread);
  if (lane == nullptr || !lane->wait) return;
  auto [cause, place, site, ready] = *std::exchange(lane->wait, std::nullopt);
  const Nanoseconds idle_until = ready == standing_by_.end ? standing_by_.start : ready;
  if (idle_until > lane->booked) {
    if (cause == Activity::no_team) site = 0;
    if (!site) site = sample_site(cause, idle_until - lane->booked, place);
    if (cause == Activity::barrier && last_work_.depth > 0) places_[*site].work_before = last_work_;
    book(*lane, idle_until, cause, *site);
  }
  if (ready > lane->booked) {
    book(*lane, ready, Activity::overhead,
         sample_site(Activity::overhead, ready - lane->booked,
                     standing_by_.place != nullptr ? standing_by_.place : place));
  }
  book(*lane, time, Activity::no_core);
}

void Recorder::note_deadlock(int thread) {
  Lane* lane = lane_of(thread);
  if (lane != nullptr && lane->wait) lane->wait->site = site_of(stack_for(lane->wait->place));
}

void Recorder::give_core(int thread, Nanoseconds ready, Nanoseconds time) {
  Lane* lane = lane_of(thread);
  if (lane == nullptr) return;
  if (lane->wait) {
    lane->wait->ready = ready;
  } else if (time > ready) {
    book(*lane, ready, Activity::work);
    book(*lane, time, Activity::no_core);
  }
}

void Recorder::wake_for_task(int thread) {
  Lane* lane = lane_of(thread);
  if (lane != nullptr && lane->wait) lane->wait->cause = Activity::no_task;
}

void Recorder::stand_by(Nanoseconds start, Nanoseconds end, Construct place) {
  standing_by_ = {start, end, place};
}

void Recorder::book_threads_without_team(Nanoseconds time, Site serial_site) {
  const auto has_no_team = [](const Lane& lane) {
    return lane.wait && lane.wait->cause == Activity::no_team;
  };
  const bool is_serial = std::all_of(lanes_.begin() + 1, lanes_.end(), has_no_team);
  for (Lane& lane : lanes_) {
    if (!has_no_team(lane)) continue;
    book(lane, time, is_serial ? Activity::serial : Activity::no_team, is_serial ? serial_site : 0);
  }
}

void Recorder::end_phase(Nanoseconds time, const Ledger::Phase& phase) {
  last_work_ = phase.busiest_place;
  const Site serial_site = phase.is_serial ? site_of(last_work_) : 0;
  book_threads_without_team(time, serial_site);
  for (Lane& lane : lanes_) {
    if (!lane.wait || lane.wait->cause != Activity::barrier) continue;
    if (phase.had_tasks) {
      lane.wait->cause = Activity::no_task;
    } else if (phase.is_serial) {
      lane.wait = {.cause = Activity::serial, .site = serial_site};
    }
  }
}

std::vector<Stretch> Recorder::sliced() const {
  std::vector<Stretch> stretches;
  for (std::uint32_t thread = 0; thread < lanes_.size(); ++thread) {
    Nanoseconds time = 0;
    for (const Times& times : lanes_[thread].slices) {
      for (std::size_t index = 0; index < activities; ++index) {
        if (times[index] == 0) continue;
        stretches.push_back({time, time + times[index], thread, static_cast<Activity>(index), 0});
        time += times[index];
      }
    }
  }
  return stretches;
}

void Recorder::write(Nanoseconds end, bool stopped) {
  for (const Lane& lane : lanes_) end = std::max(end, lane.booked);
  book_threads_without_team(end, 0);
  std::vector<Stretch> unended;
  for (std::uint32_t thread = 0; thread < lanes_.size(); ++thread) {
    Lane& lane = lanes_[thread];
    if (!lane.wait) {
      book(lane, end, Activity::work);
      continue;
    }
    const auto [cause, place, known_site, ready] = *lane.wait;
    const Site site = known_site.value_or(place != nullptr ? site_of(stack_for(place)) : 0);
    if (stopped) unended.push_back({lane.booked, end, thread, cause, site});
    book(lane, end, cause, site);
  }

  std::vector<Stretch> totals;
  std::vector<record::Site> sites;
  for (const auto& [stack, times, work_before] : places_) {
    for (std::size_t index = 0; index < activities; ++index) {
      if (times[index] == 0) continue;
      totals.push_back(
          {0, times[index], 0, static_cast<Activity>(index), static_cast<Site>(sites.size())});
    }
    sites.push_back({.stack = stack});
  }
  for (const Place& place : places_) sites.push_back({dealt_work_note, place.work_before});

  std::string bytes;
  wire::Writer writer(bytes);
  writer.put(TraceHead{end, slice_length_, threads_, stopped});
  writer.put_array(exact_);
  writer.put_array(exact_until_ < end ? sliced() : std::vector<Stretch>());
  writer.put_array(totals);
  writer.put_array(unended);
  record::trace(trace_name, bytes, sites);
}

}  // namespace parlabs::ompclock
