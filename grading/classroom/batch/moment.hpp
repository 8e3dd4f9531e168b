// The time of a hand-in or a deadline.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace parlabs::batch {

struct Moment {
  std::string text;                      // in ISO 8601
  std::int64_t on_the_wall = 0;          // the seconds that a local clock showed
  std::optional<std::int64_t> offset{};  // of that clock from UTC, if it is known

  std::int64_t utc() const { return on_the_wall - offset.value_or(0); }
};

// Year first. A day or a minute alone means its last second, as it does in a deadline.
std::optional<Moment> read_moment(const std::string& text);

// A time without a zone is on the deadline's clock. Throws Fault if only the deadline has none.
bool is_late(const Moment& handed_in, const Moment& due);

}  // namespace parlabs::batch
