// Cases for labs in which the student writes a collective on arrays of ints.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/cases.hpp"

namespace parlabs {

// Slow enough that no loop for packing or adding shows beside the messages.
inline constexpr Network slow_network{.ts = 100e-6, .tw = 100e-9};

// An array of `length` ints for each rank. In short ones element i of rank r is i + 1 with r zeros
// after it, so that the digits of a wrong result show what went into it. Longer ones are random.
std::vector<Ints> arrays_for(Random& random, int ranks, int length);

// Of an array of blocks that are `count` ints long.
Ints block_at(const Ints& blocks, int index, int count);

Ints concatenated(const std::vector<Ints>& arrays);

// Element by element, over the first `ranks` arrays.
Ints sum_of(const std::vector<Ints>& arrays, int ranks);

struct Collective {
  std::string function;
  std::string details;          // for the label, after the function and the number of ranks
  std::vector<Ints> inputs;     // each rank's first argument
  Values further_arguments;     // the same on all ranks
  std::map<int, Ints> results;  // of the ranks that get one
};

Case case_of(const Collective& collective);

// Times a case on the slow network. The budget that is named after its function gets that time, as
// a multiple of the time of so many start-ups and so many ints on a link.
Timed time_against_formula(Spec& spec, Case timed, int start_ups, int ints_sent);

}  // namespace parlabs
