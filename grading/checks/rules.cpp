#include "checks/rules.hpp"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include "checks/diagnostics.hpp"
#include "process/patterns.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/compile.hpp"

namespace parlabs {
namespace {

const std::vector<Ban> bans_for_every_part = {
    {{"main"}, "The grader has its own main, which calls your functions. Remove yours.", true},
    {{"*parlabs::*"}, "That belongs to the grader."},
    {{"__asan_*", "__ubsan_*", "__tsan_*", "__sanitizer_*"}, "That belongs to the checkers.", true},
    {{"Annotate*[!)]", "__tsan_acquire", "__tsan_release", "__tsan_*ignore*", "__tsan_mutex_*",
      "__tsan_*fiber*", "__asan_*poison_memory_region", "__asan_set_error_report_callback",
      "__sanitizer_set_*"},
     "That would hide mistakes from the checkers."},
    {{"dlopen", "dlmopen", "dlsym", "dlvsym"},
     "Call functions by their names, so that the lab's rules on them can be checked."},
};

Finding forbidden(const std::string& verb, const std::string& symbol, const std::string& why,
                  const Source& source) {
  const std::string name = shortened(symbol.substr(0, symbol.find_first_of("(<")), 200);
  return {Kind::forbidden,
          text(source.name, " ", verb, " ", name, ", which this part does not allow\n", why),
          first_use(name, source)};
}

bool is_in_c_library(const std::string& name) {
  static void* const library = dlopen(LIBC_SO, RTLD_LAZY);
  return dlsym(library, name.c_str()) != nullptr;
}

// The linker would hand such a definition to the grader's code too, in place of the library's.
bool replaces_library(const Symbol& symbol, const std::set<std::string>& needed) {
  const bool from_a_template = symbol.weak && contains(symbol.name, "<");
  // A file that also builds without OpenMP may bring stand-ins for its routines.
  if (!symbol.defined || from_a_template || symbol.name.starts_with("omp_")) return false;
  return needed.contains(symbol.link_name) || (symbol.is_code && is_in_c_library(symbol.link_name));
}

}  // namespace

std::optional<Finding> breach_of_bans(const ObjectFile& object, const std::vector<Ban>& bans,
                                      const Source& source) {
  for (const Symbol& symbol : object.symbols) {
    for (const Ban& ban : bans) {
      if (ban.definitions_only && !symbol.defined) continue;
      if (matches_any(symbol.name, ban.symbols)) {
        return forbidden(symbol.defined ? "defines" : "uses", symbol.name, ban.why, source);
      }
    }
  }
  return std::nullopt;
}

std::optional<Finding> breach_of_rules(const ObjectFile& object, const Recipe& recipe,
                                       const Source& source) {
  if (auto breach = breach_of_bans(object, bans_for_every_part, source)) return breach;
  const std::set<std::string> needed = needs_of(runtime_archives(recipe));
  for (const Symbol& symbol : object.symbols) {
    if (!replaces_library(symbol, needed)) continue;
    return forbidden("defines", symbol.name,
                     "The grader needs the library's own. Give yours another name.", source);
  }
  if (object.runs_early) {
    return forbidden("has", "code that runs ahead of the grader's",
                     "Constructor priorities up to 100 are reserved.", source);
  }
  return std::nullopt;
}

std::optional<Finding> rule_behind(const Finding& error, const Source& source) {
  if (!error.message.starts_with("attempt to use") || !contains(error.message, "poisoned")) {
    return std::nullopt;
  }
  Finding finding = forbidden("has", "an attribute that turns a checker off",
                              "All of your code is checked and counted.", source);
  finding.locations = error.locations;
  return finding;
}

}  // namespace parlabs
