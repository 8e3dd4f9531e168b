// A student's files, read once, so that every check sees the same ones.
#pragma once

#include <map>
#include <string>

#include "course/lab.hpp"

namespace parlabs {

inline constexpr const char* answers_file = "answers.toml";

struct Source {
  std::string name;
  std::string text{};
  std::string problem{};  // why the file cannot be used: missing, empty, too large or not text

  // Counted from 1, without its indentation. Empty if there is no such line.
  std::string line(int number) const;
};

Source read_source(const fs::path& folder, const std::string& name);

// Each part's source, and the answers, by name.
using Snapshot = std::map<std::string, Source>;

// Someone else's symbolic link could point at the solution.
enum class Links { followed, refused };

Snapshot take_snapshot(const Lab& lab, const fs::path& folder, Links links);

}  // namespace parlabs
