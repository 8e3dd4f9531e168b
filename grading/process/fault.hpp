// The error that is not the student's: a missing tool, a bad lab.toml, wrong usage.
#pragma once

#include <stdexcept>

namespace parlabs {

// Its message says what to do. A check that meets one is `error`, and the work is not graded.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace parlabs
