// Names across the PTX texts of one program, which are numbered in their order.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gpusim/ptx/syntax.hpp"

namespace parlabs::gpusim {

// What each name stands for. A text's own definition comes before those of the others.
template <class T>
class Linked {
 public:
  // False if the text has defined that name before.
  bool define(std::size_t text, const std::string& name, syntax::Linkage linkage, const T& value) {
    if (linkage != syntax::Linkage::internal) visible_.emplace(name, value);
    return own_.emplace(std::pair(text, name), value).second;
  }

  const T* find(std::size_t text, const std::string& name) const {
    if (const auto own = own_.find({text, name}); own != own_.end()) return &own->second;
    const auto visible = visible_.find(name);
    return visible != visible_.end() ? &visible->second : nullptr;
  }

 private:
  std::map<std::pair<std::size_t, std::string>, T> own_;
  std::map<std::string, T> visible_;
};

// Every text has a copy of the inline functions and templates that it uses. This keeps one of each.
void drop_repeated_definitions(std::vector<syntax::Module>& texts);

}  // namespace parlabs::gpusim
