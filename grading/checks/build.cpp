#include "checks/build.hpp"

#include <fnmatch.h>

#include "checks/diagnostics.hpp"
#include "checks/expect.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "toolchain/compile.hpp"

namespace parlabs {
namespace {

const std::vector<Ban> bans_for_every_part = {
    {{"main"}, "The grader has its own main, which calls your functions. Remove yours.", true},
    {{"parlabs::*"}, "That belongs to the grader."},
    {{"__asan_*", "__ubsan_*", "__tsan_*", "__sanitizer_*"}, "That belongs to the checkers.", true},
};

// A compiler that the machine stopped has said nothing about the student's code.
void require_a_verdict(const Product& product) {
  for (const char* sign : {"No space left on device", "Killed signal", "internal compiler error",
                           "cannot execute", "Disk quota exceeded"}) {
    if (product.exit.ending == Ending::signalled || contains(product.log, sign)) {
      throw Fault("the compiler failed on this machine:\n" + shortened(product.log, 600));
    }
  }
}

std::optional<Finding> gap_in(const Model& model, const Product& product, const Source& source) {
  const auto message = model.unsupported ? model.unsupported(product.log) : std::nullopt;
  if (!message) return std::nullopt;
  return Finding{Kind::unsupported, *message, compile_error(product.log, source).locations};
}

Finding failed_compile(const Product& object, const Source& source) {
  require_a_verdict(object);
  if (object.exit.ending == Ending::exited) return compile_error(object.log, source);
  return {Kind::limit,
          "the compiler was stopped at its limit of time, memory or printing\n"
          "Look for a huge array with an initialiser, or templates or #includes "
          "that never end."};
}

}  // namespace

Build build_program(const Submission& submission, const Model& model, const Recipe& recipe) {
  const Source& source = submission.source;
  if (!source.problem.empty()) return {{}, {}, {{Kind::compile_error, source.problem}}};
  Product object;
  fs::path driver;
  run_together(
      {[&] { object = compile_student_file(source, submission.lab, recipe, submission.sandbox); },
       [&] { driver = compile_driver(submission.lab, submission.part.name, recipe); }});
  if (!object.file)
    return {{}, {}, {gap_in(model, object, source).value_or(failed_compile(object, source))}};

  std::vector<Ban> bans = bans_for_every_part;
  append(bans, model.bans);
  append(bans, submission.part.bans);
  if (const auto banned = banned_symbol(*object.file, bans, source)) return {{}, {}, {*banned}};

  const Product program = link_program(*object.file, driver, recipe);
  if (program.file) return {program.file, *object.file, compile_warnings(object.log, source)};
  require_a_verdict(program);
  if (const auto gap = gap_in(model, program, source)) return {{}, {}, {*gap}};
  if (contains(program.log, "cannot find ")) {
    throw Fault("a library is missing; grading/setup/packages.txt lists what to install.\n" +
                shortened(program.log, 600));
  }
  return {{}, {}, {link_error(program.log, source, symbols_of(*object.file))}};
}

std::optional<Finding> banned_symbol(const fs::path& object, const std::vector<Ban>& bans,
                                     const Source& source) {
  for (const Symbol& symbol : symbols_of(object)) {
    for (const Ban& ban : bans) {
      if (ban.definitions_only && !symbol.defined) continue;
      for (const std::string& pattern : ban.symbols) {
        if (fnmatch(pattern.c_str(), symbol.name.c_str(), 0) != 0) continue;
        const std::string name = symbol.name.substr(0, symbol.name.find_first_of("(<"));
        return Finding{Kind::forbidden,
                       text(source.name, symbol.defined ? " defines " : " uses ", name,
                            ", which this part does not allow\n", ban.why),
                       first_use(name, source)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace parlabs
