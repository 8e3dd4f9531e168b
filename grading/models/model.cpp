#include "models/model.hpp"

#include <map>
#include <utility>

#include "driver/wire.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

Stage with_variable(Stage stage, const std::string& setting) {
  stage.command = [plain = stage.command, setting](const Launch& launch) {
    Command command = plain(launch);
    command.environment.push_back(setting);
    return command;
  };
  return stage;
}

Stage traced(Stage stage) {
  return with_variable(std::move(stage), std::string(wire::trace_variable) + "=1");
}

Model model_named(const std::string& name) {
  static const std::map<std::string, Model (*)()> models = {
      {"serial", serial_model}, {"openmp", openmp_model}, {"pthreads", pthreads_model},
      {"mpi", mpi_model},       {"cuda", cuda_model},     {"hybrid", hybrid_model}};
  if (!models.contains(name)) {
    throw Fault("lab.toml names the model \"" + name +
                "\", not serial, openmp, pthreads, mpi, cuda or hybrid");
  }
  return models.at(name)();
}

Recipe with_memory_checks(Recipe recipe) {
  // Real accesses are checked, and not the forming of addresses: &v[0] of an empty vector and
  // &v[v.size()] are in every MPI textbook. So there is no _GLIBCXX_ASSERTIONS, and the checks
  // for null references and empty arrays are off.
  append(recipe.flags,
         {"-fsanitize=address", "-fsanitize-recover=address", "-D_GLIBCXX_SANITIZE_VECTOR"});
  append(recipe.student_flags,
         {"-O0", "-fsanitize=undefined",
          "-fno-sanitize=null,nonnull-attribute,pointer-overflow,vla-bound,vptr,alignment"});
  // Where g++ has the flag, an uninitialised variable gives a wrong result every time.
  append(recipe.student_flags, tool_words("poison_locals"));
  append(recipe.runtimes, {"memory_checks"});
  // Linked statically, the two sanitizers share one run time and its options.
  append(recipe.link_flags,
         {"-fsanitize=address,undefined", "-static-libasan", "-static-libubsan", "-no-pie"});
  return recipe;
}

}  // namespace parlabs
