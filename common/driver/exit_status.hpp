// How a program gives the judge its exit status, where its process cannot end with it.
#pragma once

namespace parlabs {

inline constexpr const char* exit_status_measure = "exit_status";

}  // namespace parlabs
