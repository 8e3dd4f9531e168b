// The uploads that may be one of the lab's files, and which of them counts.
#pragma once

#include <string>
#include <vector>

#include "classroom/batch/naming.hpp"

namespace parlabs::batch {

// Enough for the grader to see an excess.
inline constexpr std::size_t source_bytes = (1 << 20) + 1;

struct Candidate {
  const Upload* upload;
  Naming naming;
  std::string digest;
  bool untouched;
  Steps steps;

  const Words& path() const { return upload->entry.path; }
};

using Candidates = std::vector<Candidate>;

// They point into `files`.
Candidates candidates_among(const std::vector<Upload>& files, const Lab& lab,
                            const Sources& starters);

// Whether their paths part at two versions of one name, and `other` has the later one.
bool is_renamed_as(const Candidate& candidate, const Candidate& other);

// What is left is one file, in one or more copies, or else it cannot be told which one counts.
Candidates finalists(Candidates candidates);

}  // namespace parlabs::batch
