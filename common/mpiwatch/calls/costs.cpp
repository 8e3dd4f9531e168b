#include "mpiwatch/calls/costs.hpp"

#include <cmath>
#include <map>

#include "driver/record.hpp"
#include "mpiwatch/calls/messages.hpp"
#include "mpiwatch/settings.hpp"

namespace parlabs::mpiwatch {
namespace {

struct LineCosts {
  Place place;
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
  double seconds = 0;
};

struct Costs {
  std::map<std::uint32_t, LineCosts> lines;
  std::map<Mode, std::int64_t> bytes_by_mode;
  int barriers = 0;
  bool takes_any_source = false;  // no count, which would change in each turn of a loop that polls
  Rounds rounds;
} costs;

LineCosts& costs_at(const Place& place) {
  return costs.lines.try_emplace(place.offset, LineCosts{place}).first->second;
}

void record_line(const char* name, double value, const Place& place, const std::string& does) {
  if (value == 0) return;
  record::measure_line(name, value,
                       {.note = text({"rank ", place.rank, " ", does}), .stack = place.stack()});
}

}  // namespace

std::uint64_t basic_blocks = 0;

Network& network() {
  static Network current;
  return current;
}

void reset_costs() {
  costs = {};
  basic_blocks = 0;
}

void count_message(const Place& place, std::int64_t bytes) {
  LineCosts& line = costs_at(place);
  ++line.messages;
  line.bytes += bytes;
}

void count_mode(Mode mode, std::int64_t bytes) {
  costs.bytes_by_mode[mode] += bytes;
}

void count_time(const Place& place, double virtual_seconds) {
  if (virtual_seconds > 0) costs_at(place).seconds += virtual_seconds;
}

void count_barrier() {
  ++costs.barriers;
}

void note_wildcard() {
  costs.takes_any_source = true;
}

Rounds& rounds() {
  return costs.rounds;
}

void record_costs() {
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
  for (const auto& [offset, line] : costs.lines) {
    messages += line.messages;
    bytes += line.bytes;
    const std::int64_t microseconds = std::llround(line.seconds * 1e6);
    record_line("messages", line.messages, line.place,
                text({"sends ", line.messages, line.messages == 1 ? " message" : " messages"}));
    record_line("bytes", line.bytes, line.place, text({"sends ", line.bytes, " bytes"}));
    record_line("virtual_seconds", line.seconds, line.place,
                text({"spends ", microseconds, " microseconds in"}));
  }
  record::measure("messages", messages);
  record::measure("bytes", bytes);
  record::measure("buffered_bytes", costs.bytes_by_mode[Mode::buffered]);
  record::measure("synchronous_bytes", costs.bytes_by_mode[Mode::synchronous]);
  record::measure("ready_bytes", costs.bytes_by_mode[Mode::ready]);
  record::measure("sending_blocks", bytes * network().tw / block_seconds);
  record::measure("rounds", costs.rounds.longest_chain());
  record::measure("barriers", costs.barriers);
  record::measure("takes_any_source", costs.takes_any_source ? 1 : 0);
}

}  // namespace parlabs::mpiwatch
