// Pairs a roster's rows with the hand-ins, and fills in the scores.
#pragma once

#include <string>

#include "classroom/batch/ledger.hpp"
#include "classroom/batch/roster.hpp"

namespace parlabs::batch {

// Returns the student's label for each of the roster's people. Someone without a hand-in is added
// to the ledger. What it leaves unpaired, or pairs by name alone, it tells in `notices`.
Words pair_up(const Roster& roster, Ledger& ledger, Words& notices);

// The roster with each student's Student::written score, scaled to the column's maximum.
Table filled_in(const Roster& roster, const Words& labels, const Ledger& ledger, Words& notices);

}  // namespace parlabs::batch
