#include "toolchain/light_header.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "process/strings.hpp"

namespace parlabs {
namespace {

// These hold every overload of abs, pow and the like: a missing one would compile, but differently.
constexpr const char* always =
    "cassert cctype cfloat climits cmath cstddef cstdint cstdio cstdlib cstring ctime algorithm "
    "limits numeric utility vector";

// Each header, and the names that call for it.
const std::map<std::string, std::string> on_demand = {
    {"array", "array"},
    {"atomic", "atomic"},
    {"bitset", "bitset"},
    {"chrono", "chrono"},
    {"deque", "deque"},
    {"functional", "function bind"},
    {"iomanip", "setw setprecision setfill"},
    {"iostream", "cout cerr cin clog endl"},
    {"list", "list"},
    {"map", "map multimap"},
    {"memory", "unique_ptr shared_ptr make_unique make_shared"},
    {"mutex", "mutex"},
    {"optional", "optional"},
    {"queue", "queue priority_queue"},
    {"set", "set multiset"},
    {"sstream", "stringstream ostringstream istringstream"},
    {"stack", "stack"},
    {"stdexcept", "runtime_error invalid_argument logic_error out_of_range"},
    {"string", "string to_string"},
    {"tuple", "tuple tie make_tuple"},
    {"unordered_map", "unordered_map"},
    {"unordered_set", "unordered_set"},
};

std::set<std::string> names_in(std::string source) {
  std::ranges::replace_if(
      source, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  const std::vector<std::string> names = split(source, ' ');
  return {names.begin(), names.end()};
}

}  // namespace

std::optional<std::string> light_header_for(const std::string& source) {
  // A macro could change a later header, which the real one would have read before it.
  if (!contains(source, everything_header) || source.find("#define") < source.rfind("#include <")) {
    return std::nullopt;
  }
  const std::set<std::string> names = names_in(source);
  const auto is_used = [&](const std::string& name) { return names.contains(name); };
  std::string text;
  for (const std::string& header : split(always, ' ')) text += "#include <" + header + ">\n";
  for (const auto& [header, callers] : on_demand) {
    if (std::ranges::any_of(split(callers, ' '), is_used)) text += "#include <" + header + ">\n";
  }
  return text;
}

// nvcc goes through that header five times for each file. C++17's special functions, with the
// headers that only they bring in, and the texture calls are a third of the whole compile.
std::vector<std::string> light_cuda_flags_for(const std::string& source) {
  for (const char* name : {"std::min", "std::max", "numeric_limits"}) {
    if (contains(source, name)) return {};
  }
  return {"-D_GLIBCXX_BITS_SPECFUN_H", "-D__TEXTURE_INDIRECT_FUNCTIONS_H__",
          "-D__SURFACE_INDIRECT_FUNCTIONS_H__"};
}

}  // namespace parlabs
