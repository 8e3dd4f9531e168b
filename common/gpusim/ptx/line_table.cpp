#include "gpusim/ptx/line_table.hpp"

namespace parlabs::gpusim::syntax {
namespace {

bool is_users_file(const std::string& path) {
  return path.ends_with(".cu") || path.find("/include/") == std::string::npos;
}

}  // namespace

void LineTable::read_location(Tokens& tokens) {
  const auto position = [&tokens] {
    return Position{tokens.integer(), tokens.integer(), tokens.integer()};
  };
  Entry entry{position()};
  while (tokens.accept(",")) {
    if (tokens.accept("inlined_at")) {
      entry.inlined_at = latest_[position()];
    } else {
      tokens.expect("function_name");
      tokens.take();
      if (tokens.accept("+")) tokens.integer();
    }
  }
  latest_[entry.position] = entries_.size();
  entries_.push_back(entry);
}

void LineTable::read_file(Tokens& tokens) {
  std::string& path = files_[tokens.integer()];
  while (tokens.peek().starts_with('"')) {  // a folder may come before the name
    const std::string_view quoted = tokens.take();
    path += (path.empty() ? "" : "/") + std::string(quoted.substr(1, quoted.size() - 2));
  }
  while (tokens.accept(",")) tokens.integer();
}

std::vector<SourceLine> LineTable::resolve() const {
  std::vector<SourceLine> lines(1);
  for (std::size_t i = 1; i < entries_.size(); ++i) {
    const auto [file, line, column] = entries_[i].position;
    const auto named = files_.find(file);
    if (line != 0 && named != files_.end() && is_users_file(named->second)) {
      lines.push_back({named->second, static_cast<int>(line)});
    } else {
      lines.push_back(lines[entries_[i].inlined_at != 0 ? entries_[i].inlined_at : i - 1]);
    }
  }
  return lines;
}

}  // namespace parlabs::gpusim::syntax
