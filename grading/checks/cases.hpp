// The kinds of case that several labs have.
#pragma once

#include "checks/spec.hpp"

namespace parlabs {

using Ints = std::vector<int>;
using Floats = std::vector<float>;
using Doubles = std::vector<double>;

using Expectation = std::function<void(const Outcome&)>;

// That the first result, which feedback calls `what`, is exactly this.
Expectation expecting(const std::string& what, int expected);
Expectation expecting(const std::string& what, const Ints& expected);
Expectation expecting(const std::string& what, const Floats& expected);

// The expectation of a case that is only measured or drawn.
void any_result(const Outcome&);

// For expect_near, where values are moved and not computed.
std::vector<Near> unrounded(const Doubles& values);

// A case for a team of threads. Its label is `input`, and then the team's size.
Case team_case(const std::string& function, const std::string& input, int threads, Values arguments,
               Expectation expect);

// A case for a function that returns a double. A wrong one gets the advice.
Case formula_case(const std::string& function, const std::string& label, Values arguments,
                  Near right, const std::string& advice);

}  // namespace parlabs
