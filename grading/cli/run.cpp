#include <iostream>

#include "checks/program_run.hpp"
#include "cli/commands.hpp"
#include "cli/print_trace.hpp"
#include "process/strings.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "toolchain/cache.hpp"

namespace parlabs {

int run_command(const Options& options) {
  const RunOptions& given = options.run;
  RunSettings settings{.arguments = given.arguments,
                       .ranks = given.ranks,
                       .threads = given.threads,
                       .captured = options.format != "text",
                       .traced = options.shows_the_run()};
  if (given.cpu_seconds) settings.cpu_seconds = *given.cpu_seconds;
  const Execution execution =
      run_program(read_program(given.files, given.include_folders, given.macros), settings);
  // In text, standard output is the program's alone, so that it can go to a file.
  if (options.json()) {
    std::cout << to_json(execution);
  } else if (options.format == "html") {
    std::cout << to_html(execution, joined(given.files, " "));
  } else if (options.format == "trace") {
    print_trace({{joined(given.files, " "), "", execution.views}}, execution_text(execution));
  } else {
    std::cerr << execution_text(execution);
  }
  prune_cache();
  return exit_status(execution.status());
}

}  // namespace parlabs
