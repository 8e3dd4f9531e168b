// Takes up what the instructor has written into a batch's tables.
#pragma once

#include <optional>

#include "classroom/batch/ledger.hpp"

namespace parlabs::batch {

// Turns the cells that the instructor has changed into overrides, and returns what to tell them.
// A student whose row is gone loses their Student::written. Throws Fault if an edit could be lost.
Words take_edits(const Folder& folder, Ledger& ledger);

// Keeps a copy of the table there if it is not as the batch left it, and returns its path.
std::optional<fs::path> back_up_if_edited(const Folder& folder, const Ledger& ledger,
                                          const fs::path& table);

}  // namespace parlabs::batch
