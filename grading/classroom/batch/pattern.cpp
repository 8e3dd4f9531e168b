#include "classroom/batch/pattern.hpp"

#include <stdexcept>

namespace parlabs::batch {

Pattern::Pattern(const char* expression) {
  if (regcomp(&compiled_, expression, REG_EXTENDED | REG_ICASE) != 0) {
    throw std::logic_error(expression);
  }
}

Pattern::~Pattern() {
  regfree(&compiled_);
}

std::optional<Pattern::Match> Pattern::find_in(const std::string& text) const {
  std::vector<regmatch_t> spans(compiled_.re_nsub + 1);
  if (regexec(&compiled_, text.c_str(), spans.size(), spans.data(), 0) != 0) return std::nullopt;
  Match match{text.substr(0, spans[0].rm_so), {}, text.substr(spans[0].rm_eo)};
  for (const regmatch_t& span : spans) {
    match.groups.push_back(span.rm_so < 0 ? "" : text.substr(span.rm_so, span.rm_eo - span.rm_so));
  }
  return match;
}

}  // namespace parlabs::batch
