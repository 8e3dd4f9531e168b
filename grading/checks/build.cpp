#include "checks/build.hpp"

#include "checks/diagnostics.hpp"
#include "checks/rules.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/compile.hpp"

namespace parlabs {
namespace {

const Finding over_the_limit = {Kind::limit,
                                "the compiler was stopped at its limit of time, memory or output\n"
                                "Look for a huge array with an initialiser, or templates or "
                                "#includes that never end."};

Build refused(Finding finding) {
  return {{}, {}, {std::move(finding)}};
}

// One of the student's files in a program.
struct Unit {
  std::optional<Finding> error{};
  Product object{};
  std::vector<Symbol> symbols{};
};

Unit checked_object(const Submission::Linked& file, const Submission& submission,
                    const Model& model, const Recipe& program) {
  const Source& source = *file.source;
  if (!source.problem.empty()) return {Finding{Kind::compile_error, source.problem}};
  const Recipe recipe =
      file.part == &submission.part ? program : program.for_linked(file.part->model);
  const auto compile = [&](const Source& text) {
    return compile_student_file(text, submission.lab, recipe, submission.sandbox);
  };
  const Product object = compile(source);
  if (!object.file) {
    return {reason_for_no_object(object, source, model.unsupported, [&] {
      return compile({source.name, "#include <cstddef>\n"});
    })};
  }
  const std::optional<ObjectFile> contents = read_object(*object.file);
  if (!contents) return {over_the_limit};
  std::vector<Ban> bans = model.bans;
  // A lab's rules are about what the student wrote, and a rewrite may add calls of its own.
  if (recipe.rewrite == nullptr) append(bans, file.part->bans);
  if (auto breach = breach_of_bans(*contents, bans, source)) return {breach};
  return {breach_of_rules(*contents, program, source), object, contents->symbols};
}

Unit compile_unit(const Submission::Linked& file, const Submission& submission, const Model& model,
                  const Recipe& program) {
  Unit unit = checked_object(file, submission, model, program);
  if (unit.error && file.part != &submission.part) {
    unit.error->message =
        text("this program also needs ", file.source->name,
             ", which does not build: ", first_line(unit.error->message), "\nMend the part \"",
             file.part->name, "\" first. The other parts are graded without it.");
  }
  return unit;
}

std::string advice_on_linking(const Submission& submission) {
  Words names;
  for (const Submission::Linked& other : submission.linked) names.push_back(other.source->name);
  return text("\nIt is linked with ", joined(names, ", "),
              ". Mend first any of those that does not build by itself. A helper whose name is in "
              "two files must be `static`.");
}

}  // namespace

// A file can put any words into the compiler's log, so they alone never excuse it.
void require_a_verdict(const Product& product) {
  constexpr int internal_error = 4;  // g++'s status, also where a file has exhausted its stack
  const bool compiler_is_at_fault =
      product.exit.code == internal_error && !contains(product.log, "signal terminated program");
  if (product.exit.ending == Ending::signalled || product.exit.system_killed ||
      compiler_is_at_fault) {
    throw Fault("the compiler failed on this machine:\n" + shortened(product.log, 600));
  }
}

std::optional<Finding> gap_in(const GapFinder& find_gap, const Product& product,
                              const Source& source) {
  const auto message = find_gap ? find_gap(product.log) : std::nullopt;
  if (!message) return std::nullopt;
  return Finding{Kind::unsupported, *message, compile_error(product.log, source).locations};
}

Finding reason_for_no_object(const Product& object, const Source& source, const GapFinder& find_gap,
                             const std::function<Product()>& compile_blank) {
  require_a_verdict(object);
  if (object.exit.at_limit() || contains(object.log, "File size limit")) return over_the_limit;
  const Product blank = compile_blank();
  if (!blank.file) {
    throw Fault(
        "this machine's compiler does not work:\n" + shortened(trimmed(blank.log), 600) +
        (contains(blank.log, "nvcc")
             ? "\nTo compile with clang instead, install it and set PARLABS_NVCC to nothing."
             : ""));
  }
  if (const auto gap = gap_in(find_gap, object, source)) return *gap;
  const Finding error = compile_error(object.log, source);
  return rule_behind(error, source).value_or(error);
}

Recipe recipe_of(const ExtraBuild& extra, const Model& model) {
  Recipe recipe = model.checked.recipe;
  append(recipe.student_flags, extra.flags);
  append(recipe.link_flags, extra.flags);
  return recipe;
}

Build build_program(const Submission& submission, const Model& model, const Recipe& recipe) {
  const Source& source = submission.source;
  std::vector<Unit> units(1 + submission.linked.size());
  fs::path driver;
  Tasks tasks = {[&] {
    units[0] = compile_unit({&submission.part, &source}, submission, model, recipe);
  }};
  if (source.problem.empty()) {
    tasks.emplace_back(
        [&] { driver = compile_driver(submission.lab, submission.part.name, recipe); });
    for (std::size_t index = 1; index < units.size(); ++index) {
      tasks.emplace_back([&, index] {
        units[index] = compile_unit(submission.linked[index - 1], submission, model, recipe);
      });
    }
  }
  run_together(tasks);
  Words objects;
  for (const Unit& unit : units) {
    if (unit.error) return refused(*unit.error);
    objects.emplace_back(*unit.object.file);
  }
  objects.emplace_back(driver);

  const Product& object = units[0].object;
  const Product program = link_program(objects, recipe, submission.sandbox);
  if (program.file) {
    return {program.file, *object.file, compile_warnings(object.log, source), object.log};
  }
  require_a_verdict(program);
  if (program.exit.at_limit()) return refused(over_the_limit);
  if (auto gap = gap_in(model.unsupported, program, source)) return refused(*gap);
  if (undefined_in(program.log).empty()) link_blank_program(driver, recipe);
  Finding error = link_error(program.log, source, units[0].symbols);
  if (!submission.linked.empty()) error.message += advice_on_linking(submission);
  return refused(error);
}

std::optional<Finding> banned_symbol(const fs::path& object, const std::vector<Ban>& bans,
                                     const Source& source) {
  if (bans.empty()) return std::nullopt;
  const std::optional<ObjectFile> contents = read_object(object);
  return contents ? breach_of_bans(*contents, bans, source) : over_the_limit;
}

}  // namespace parlabs
