// Applies one lab's table of course.toml to that lab.
#pragma once

#include "course/lab.hpp"
#include "course/toml.hpp"

namespace parlabs {

// Throws Fault, with the file and line, for a name that the lab does not have.
Lab changed(Lab lab, const Toml& table);

Clock read_clock(const Toml& value);

}  // namespace parlabs
