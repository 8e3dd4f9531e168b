// The last step of a batch: from the results and the instructor's edits to the tables and pages.
#pragma once

#include <optional>
#include <string>

#include "classroom/batch/collect.hpp"
#include "classroom/batch/result.hpp"
#include "classroom/batch/roster.hpp"

namespace parlabs::batch {

struct Published {
  std::string text;  // the summary, for the terminal
  bool everyone_graded;
};

Published publish(const Folder& folder, Ledger& ledger, const Lab& lab, const Task& task,
                  const Collected& collected, const std::optional<Roster>& roster);

}  // namespace parlabs::batch
