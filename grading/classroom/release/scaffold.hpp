// A new lab: small, whole, and ready to be changed into one's own.
#pragma once

#include "course/course.hpp"

namespace parlabs {

// `name` is "scan", "lab41-scan" or a path that ends in either. Without a path the lab goes into
// the course's labs/, and without a number it gets the first free one. Returns its folder.
fs::path scaffold_lab(const Course& course, const fs::path& name);

}  // namespace parlabs
