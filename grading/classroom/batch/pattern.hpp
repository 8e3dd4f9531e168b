// A POSIX extended regular expression, in which letter case does not count.
#pragma once

#include <regex.h>

#include <optional>
#include <string>
#include <vector>

namespace parlabs::batch {

class Pattern {
 public:
  struct Match {
    std::string before;
    std::vector<std::string> groups;  // the first is the whole match
    std::string after;
  };

  explicit Pattern(const char* expression);
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern();

  std::optional<Match> find_in(const std::string& text) const;

 private:
  regex_t compiled_{};
};

}  // namespace parlabs::batch
