// Proves that the race check works in this process, before its silence is taken for a pass.
#pragma once

namespace parlabs::racewatch {

// Null if a planted race is reported and two ordered writes are not. Otherwise, what is wrong.
const char* fault_of_race_check();

}  // namespace parlabs::racewatch
