// The `questions` check.
#pragma once

#include "course/source.hpp"
#include "report/report.hpp"

namespace parlabs {

// Without the key, solution/answers.toml, it checks only the form of the answers.
CheckReport check_questions(const Lab& lab, const Source& answers);

}  // namespace parlabs
