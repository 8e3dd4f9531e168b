// `parlabs bench commands`: each command as a user types it, in a fresh clone.
#pragma once

namespace parlabs {

// False if a goal is missed. `unit` is U in seconds.
bool bench_commands(double unit);

}  // namespace parlabs
