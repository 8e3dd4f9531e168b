#include "gpusim/ptx/line_table.hpp"

#include <charconv>

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

namespace parlabs::gpusim::syntax {

namespace {

// Where the toolkit and the compilers keep their headers. Users have folders named include too.
bool is_of_a_library(const std::string& path) {
  constexpr std::array folders = {"/usr/include/*",          "/usr/local/cuda*/include/*",
                                  "*/targets/*/include/*",   "*/nvidia/*/include/*",
                                  "*/lib*/clang/*",          "*/include/c++/*",
                                  "*/sysroot/usr/include/*", "*/gpusim/runtime/include/*"};
  const std::string normal = std::filesystem::path(path).lexically_normal();
  return std::ranges::any_of(
      folders, [&](const char* pattern) { return fnmatch(pattern, normal.c_str(), 0) == 0; });
}

// Compilers write a quote or a backslash with a backslash before it, and other bytes in octal.
std::string unquoted(std::string_view quoted) {
  std::string text;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    const bool escaped = quoted[at] == '\\';
    const std::string_view rest = quoted.substr(escaped ? ++at : at, 3);
    unsigned byte = 0;
    const bool octal =
        escaped && std::from_chars(rest.begin(), rest.end(), byte, 8).ptr == rest.end();
    text += octal ? static_cast<char>(byte) : rest[0];
    if (octal) at += 2;
  }
  return text;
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
    path += (path.empty() ? "" : "/") + unquoted(tokens.take());
  }
  while (tokens.accept(",")) tokens.integer();
}

std::vector<SourceLine> LineTable::resolve() const {
  std::map<std::uint64_t, std::string> own = files_;
  std::erase_if(own, [](const auto& file) { return is_of_a_library(file.second); });
  std::vector<SourceLine> lines(1);
  bool in_users_function = false;
  for (std::size_t i = 1; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const auto [file, line, column] = entry.position;
    const auto named = entry.begins_function ? own.end() : own.find(file);
    if (entry.begins_function || entries_[i - 1].begins_function) {
      in_users_function = named != own.end();
    }
    if (line != 0 && named != own.end()) {
      lines.push_back({named->second, static_cast<int>(line)});
    } else if (entry.inlined_at != 0) {
      lines.push_back(lines[entry.inlined_at]);
    } else {  // clang does not say where it inlined
      lines.push_back(in_users_function ? lines.back() : SourceLine());
    }
  }
  return lines;
}

}  // namespace parlabs::gpusim::syntax
