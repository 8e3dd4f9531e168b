// Finds the lab's files among one student's uploads, and never guesses between two.
#pragma once

#include <string>

#include "classroom/batch/naming.hpp"

namespace parlabs::batch {

// The files that a student hands in for this lab, as they start out.
Sources starters_of(const Lab& lab);

// Keeps archives, platforms' metadata, and whatever may be one of these files.
Unpacking unpacking_for(const Sources& starters, const std::string& encoding);

struct Choice {
  Receipt receipt;
  Sources sources{};  // none if the receipt has a problem
};

// Unpacks the student's own archives, inside `scratch`.
Choice choose_files(const HandIn& hand_in, const Lab& lab, const std::string& encoding,
                    const fs::path& scratch);

// The same for a folder that holds one student's uploads. Writes the files into the folder `into`.
Receipt gather(const Lab& lab, const fs::path& uploads, const fs::path& into);

}  // namespace parlabs::batch
