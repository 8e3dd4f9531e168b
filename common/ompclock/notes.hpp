// The kinds of overhead that feedback names, as the notes of the clock's sites.
#pragma once

#include <string_view>

namespace parlabs::ompclock {

inline constexpr std::string_view loop_counter_note = "taking chunks from the loop's counter";
inline constexpr std::string_view moving_lines_note = "moving cache lines";

// Of a trace's site: it stands for the directive that deals out the work there.
inline constexpr std::string_view dealt_work_note = "dealt work";

}  // namespace parlabs::ompclock
