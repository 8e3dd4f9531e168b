#include "checks/diagnostics.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>

#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

constexpr std::size_t longest_message = 240;
constexpr std::size_t warnings_shown = 3;

// The line of `source` that a message is about ("dot.cpp:12:5: ..." or "reduce.cu(12): ..."), or
// that it was included from. 0 if there is none.
int line_named(std::string_view message, const Source& source) {
  for (const std::string_view lead : {"In file included from ", "    inlined from "}) {
    if (message.starts_with(lead))
      message.remove_prefix(std::min(message.rfind(source.name), message.size()));
  }
  if (!message.starts_with(source.name) || message.size() == source.name.size()) return 0;
  return std::atoi(std::string(message.substr(source.name.size() + 1, 9)).c_str());
}

// What follows ": error: ", ": fatal error: " or ": warning #177-D: ".
std::optional<std::string> text_after(const std::string& line, const std::string& level) {
  const std::size_t colon = line.find(": ");
  if (colon == std::string::npos) return std::nullopt;
  const std::size_t end = line.find(": ", colon + 2);
  if (end == std::string::npos || end - colon > 24 ||
      !contains(line.substr(colon, end - colon), level)) {
    return std::nullopt;
  }
  return shortened(line.substr(end + 2), longest_message);
}

std::vector<Location> at_line(int line, const Source& source) {
  if (line <= 0) return {};
  return {{source.name, line, "", source.line(line)}};
}

// Drops the allocators and inline namespaces that a student never wrote.
std::string as_written(std::string signature) {
  const auto replace_all = [&signature](std::string_view from, std::string_view to) {
    for (std::size_t at; (at = signature.find(from)) != std::string::npos;) {
      signature.replace(at, from.size(), to);
    }
  };
  for (std::size_t at; (at = signature.find(", std::allocator<")) != std::string::npos;) {
    std::size_t end = signature.find('<', at) + 1;
    for (int depth = 1; depth > 0 && end < signature.size(); ++end) {
      depth += signature[end] == '<' ? 1 : signature[end] == '>' ? -1 : 0;
    }
    signature.erase(at, end - at);
  }
  replace_all(" >", ">");
  replace_all("[abi:cxx11]", "");
  replace_all("std::__cxx11::basic_string<char, std::char_traits<char>>", "std::string");
  replace_all("ompi_communicator_t*", "MPI_Comm");
  return signature;
}

// "not vectorized: relevant stmt not supported: _1 = p_5->x;" ends in g++'s own names.
std::string reason_in(const std::string& remark) {
  std::string reason = remark;
  for (const std::string_view lead : {": missed: ", "not vectorized: ", "not vectorized, "}) {
    if (const std::size_t at = reason.find(lead); at != std::string::npos) {
      reason.erase(0, at + lead.size());
    }
  }
  return shortened(trimmed(reason.substr(0, reason.find_first_of(":._"))), 80);
}

// Only innermost loops are meant to be vectorised.
bool is_about_an_outer_loop(const std::string& remark) {
  return contains(remark, "loop nest containing") || contains(remark, "multiple nested loops");
}

// g++ places an `omp simd` loop at its first access, which for a vector is in the library's header.
// A loop around push_back lands there too, always for its control flow.
int line_of_loop(const std::string& remark, const std::string& next, const Source& source) {
  const int line = line_named(remark, source);
  if (line > 0 || !contains(remark, "/stl_vector.h:") || contains(next, "control flow"))
    return line;
  const std::vector<Location> directive = first_use("omp simd", source);
  const bool is_only_one = source.text.find("omp simd") == source.text.rfind("omp simd");
  return is_only_one && !directive.empty() ? directive.front().line : 0;
}

}  // namespace

Finding compile_error(const std::string& log, const Source& source) {
  std::optional<std::string> first;
  int line = 0;
  int included_at = 0;
  int errors = 0;
  for (const std::string& message : split(log, '\n')) {
    const auto error = text_after(message, "error");
    if (error && ++errors > 1) break;
    // An error inside a template has the student's line before it (g++) or after it (clang).
    const int named = text_after(message, "warning") ? 0 : line_named(message, source);
    if (named > 0 && (!first || line == 0))
      (message.starts_with("In file") ? included_at : line) = named;
    if (error) first = error;
  }
  std::string message =
      first.value_or(source.name + " does not compile\n" + shortened(trimmed(log), 600));
  if (contains(message, "ambiguating new declaration") || contains(message, "by return type") ||
      contains(message, "only in their return type")) {
    message += "\nKeep the return type that the lab's header declares.";
  }
  if (errors > 1)
    message += "\nThere are more errors. Mend this one first: they may follow from it.";
  return {Kind::compile_error, message, at_line(line > 0 ? line : included_at, source)};
}

std::vector<Finding> compile_warnings(const std::string& log, const Source& source) {
  std::vector<Finding> hints;
  for (const std::string& message : split(log, '\n')) {
    const auto warning = text_after(message, "warning");
    if (!warning || !message.starts_with(source.name) || hints.size() == warnings_shown) continue;
    const Finding hint{Kind::compile_error, "warning: " + *warning,
                       at_line(line_named(message, source), source), "", Severity::hint};
    if (std::ranges::find(hints, hint) == hints.end()) hints.push_back(hint);
  }
  return hints;
}

std::vector<Location> vectoriser_remarks(const std::string& log, const Source& source) {
  constexpr std::size_t most_shown = 6;
  std::map<int, std::string> notes;
  const std::vector<std::string> remarks = split(log, '\n');
  for (std::size_t index = 0; index < remarks.size(); ++index) {
    const std::string next = index + 1 < remarks.size() ? remarks[index + 1] : "";
    const int line = line_of_loop(remarks[index], next, source);
    if (line <= 0) continue;
    if (contains(remarks[index], ": optimized: loop vectorized")) {
      notes[line] = "g++ vectorised this loop";
    } else if (remarks[index].ends_with(": missed: couldn't vectorize loop") && !next.empty() &&
               !is_about_an_outer_loop(next)) {
      notes.try_emplace(line, "g++ did not vectorise this loop: " + reason_in(next));
    }
  }
  std::vector<Location> loops;
  for (const auto& [line, note] : notes) {
    if (loops.size() < most_shown) loops.push_back({source.name, line, note, source.line(line)});
  }
  return loops;
}

std::optional<std::string> path_named(const std::string& message) {
  for (std::size_t at = 0; (at = message.find_first_of(":(", at)) != std::string::npos; ++at) {
    const std::size_t end = message.find_first_not_of("0123456789", at + 1);
    if (end > at + 1 && end != std::string::npos &&
        message.substr(end).starts_with(message[at] == '(' ? "):" : ":")) {
      return message.substr(0, at);
    }
  }
  return std::nullopt;
}

std::string function_name(const std::string& signature) {
  return signature.substr(0, signature.find_first_of("([<"));
}

std::string link_trouble(const std::string& log) {
  const std::size_t twice = log.find("multiple definition of `");
  const std::string reason = twice == std::string::npos
                                 ? trimmed(log)
                                 : log.substr(twice, log.find('\'', twice) + 1 - twice);
  return shortened(as_written(reason), 600);
}

Finding link_error(const std::string& log, const Source& source,
                   const std::vector<Symbol>& symbols) {
  constexpr std::string_view undefined = "undefined reference to `";
  const std::size_t at = log.find(undefined);
  if (at == std::string::npos) {
    return {Kind::compile_error, source.name + " does not link: " + link_trouble(log)};
  }
  const std::size_t start = at + undefined.size();
  const std::string wanted = log.substr(start, log.find("'\n", start) - start);
  const std::string name = function_name(wanted);
  Finding finding{Kind::compile_error, "", first_use(name, source)};
  if (std::ranges::any_of(symbols,
                          [&](const Symbol& s) { return !s.defined && s.name == wanted; })) {
    finding.message =
        text(source.name, " uses ", as_written(wanted), ", which this build does not have");
    return finding;
  }
  finding.message = text(source.name, " does not define ", as_written(wanted));
  for (const Symbol& symbol : symbols) {
    if (symbol.defined && function_name(symbol.name) == name) {
      finding.message += "\nIt defines " + as_written(symbol.name) + " instead.";
    }
  }
  finding.message += "\nKeep the name and the parameters that the lab's header declares.";
  return finding;
}

std::vector<Location> first_use(const std::string& word, const Source& source) {
  const std::vector<std::string> lines = split(source.text, '\n');
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (contains(lines[index].substr(0, lines[index].find("//")), word)) {
      return at_line(static_cast<int>(index) + 1, source);
    }
  }
  return {};
}

}  // namespace parlabs
