// What the names in an upload's path tell: which file it is, for which lab, and which version.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "classroom/batch/download.hpp"
#include "course/lab.hpp"

namespace parlabs::batch {

using Sources = std::map<std::string, std::string>;  // the bytes, by the name in starter/

struct Naming {
  std::string file;  // of the lab
  bool exact;        // but for letter case and counters
};

std::optional<Naming> lab_file_named(const std::string& name, const Sources& starters);

// Folders that hold copies which the student did not write for this lab.
bool is_set_aside(const Words& path, const Lab& lab);

enum class Home { unknown, this_lab, elsewhere };

// By the innermost folder or archive whose name tells.
Home home_of(const Words& path, const Lab& lab);

// One name of a path, apart from what makes it a later version of that name.
struct Step {
  std::string stem;
  std::vector<std::int64_t> version;

  bool operator==(const Step&) const = default;
  bool operator<(const Step& other) const {
    return std::tie(stem, version) < std::tie(other.stem, other.version);
  }
};

using Steps = std::vector<Step>;

Steps steps_to(const Upload& upload);

}  // namespace parlabs::batch
