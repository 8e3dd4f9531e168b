#include "course/source.hpp"

#include <unistd.h>

#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/unicode.hpp"

namespace parlabs {
namespace {

constexpr std::size_t largest_source = 1 << 20;

// In GBK, Big5 and Shift JIS a character's second byte can be that of a backslash. At the end of a
// comment, the compiler would take it for one, and make the next line a part of the comment.
std::string with_comments_closed(const std::string& text) {
  std::string closed;
  for (std::string line : split(text, '\n')) {
    const std::size_t last = line.find_last_not_of(" \t\r");
    if (contains(line, "//") && line[last] == '\\' && (line[last - 1] & 0x80) != 0) {
      line.insert(last + 1, " //");
    }
    closed += line + '\n';
  }
  if (!text.ends_with('\n')) closed.pop_back();
  return closed;
}

}  // namespace

std::string Source::line(int number) const {
  const std::vector<std::string> lines = split(text, '\n');
  if (number < 1 || static_cast<std::size_t>(number) > lines.size()) return "";
  return trimmed(lines[number - 1]);
}

Source read_source(const fs::path& folder, const std::string& name) {
  const fs::path path = folder / name;
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable) || access(path.c_str(), R_OK) != 0) {
    return {name, "",
            name +
                " is missing, or cannot be read\nIt must have exactly that name, letter case "
                "included."};
  }
  std::string text = read_file(path, largest_source + 1);
  if (text.size() > largest_source) return {name, "", name + " is larger than the limit of 1 MB"};
  if (text.find('\0') != std::string::npos) {
    return {name, "", name + " is not plain text\nIf it was saved as UTF-16, save it as UTF-8."};
  }
  drop_byte_order_mark(text);
  if (trimmed(text).empty()) return {name, "", name + " is empty\nWas it saved?"};
  return {name, with_comments_closed(text)};
}

Snapshot take_snapshot(const Lab& lab, const fs::path& folder, Links links) {
  Snapshot snapshot;
  const auto take = [&](const std::string& name) {
    const bool refused = links == Links::refused && fs::is_symlink(folder / name);
    snapshot.emplace(name, refused ? Source{name, "", name + " is a link, not a file"}
                                   : read_source(folder, name));
  };
  for (const Part& part : lab.parts) take(part.source);
  if (!lab.questions.empty()) take(answers_file);
  return snapshot;
}

}  // namespace parlabs
