#include "classroom/batch/moment.hpp"

#include <fmt/core.h>

#include <ctime>

#include "classroom/batch/names.hpp"
#include "classroom/batch/pattern.hpp"
#include "process/fault.hpp"

namespace parlabs::batch {

std::optional<Moment> read_moment(const std::string& text) {
  static const Pattern form(
      "^([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})"
      "([ T]([01]?[0-9]|2[0-3]):([0-5][0-9])(:([0-5][0-9])(\\.[0-9]+)?)?)?"
      " *(Z|UTC|([-+])([01][0-9]):?([0-5][0-9])?)?$");
  const auto match = form.find_in(folded(text));
  if (!match) return std::nullopt;
  const Words& groups = match->groups;
  const auto field = [&](int group, int absent = 0) {
    return groups[group].empty() ? absent : std::stoi(groups[group]);
  };
  std::tm time{};
  time.tm_year = field(1) - 1900;
  time.tm_mon = field(2) - 1;
  time.tm_mday = field(3);
  time.tm_hour = field(5, 23);
  time.tm_min = field(6, 59);
  time.tm_sec = field(8, 59);
  Moment moment{fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}", groups[1], field(2), field(3),
                            time.tm_hour, time.tm_min, time.tm_sec),
                timegm(&time)};
  if (time.tm_mon != field(2) - 1) return std::nullopt;  // such as the 30th of February
  if (!groups[10].empty()) {
    moment.offset = (groups[11] == "-" ? -60 : 60) * (60 * field(12) + field(13));
    moment.text +=
        groups[11].empty() ? "Z" : fmt::format("{}{}:{:02}", groups[11], groups[12], field(13));
  }
  return moment;
}

bool is_late(const Moment& handed_in, const Moment& due) {
  if (!handed_in.offset) return handed_in.on_the_wall > due.on_the_wall;
  if (!due.offset) {
    throw Fault(fmt::format(
        "the download's times have a time zone, so the deadline needs one, as in --due {}-05:00",
        due.text));
  }
  return handed_in.utc() > due.utc();
}

}  // namespace parlabs::batch
