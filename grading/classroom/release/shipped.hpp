// The one allow-list: which files a release, an autograder, an install and the image hold.
#pragma once

#include "classroom/release/tree.hpp"
#include "course/course.hpp"

namespace parlabs {

// The launcher, the judge, the run-time libraries and the docs, as shipped.txt lists them.
Tree shipped_tools();

// What to ship where a folder that is itself a release has been worked in.
enum class Starters { as_they_are, as_released };

// A lab as its students get it, under labs/<folder>/. Throws Fault if its starter is solved.
Tree shipped_lab(const Course& course, const fs::path& folder, Starters starters);

// The tools, these labs, and a README for students.
Tree shipped_course(const Course& course, const std::vector<fs::path>& labs, Starters starters);

}  // namespace parlabs
