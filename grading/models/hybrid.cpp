// Hybrid: ranks on Open MPI, each with OpenMP threads and a simulated GPU. It has no clock.
#include <algorithm>
#include <string>

#include "models/cuda.hpp"
#include "models/model.hpp"
#include "models/mpi.hpp"
#include "models/races.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// Each rank has the memory of an OpenMP part, and does the work of one.
constexpr Limits hybrid_limits{.cpu_seconds = 6, .memory_bytes = 400ULL << 20, .call_seconds = 2};

const Words shared_runtimes = {"mpi_board", "mpiwatch_open_mpi", "gpusim", "cuda_runtime",
                               "hybrid"};

// `host` compiles the C++ files, and `device` those of CUDA. The hooks are in
// common/hybrid/thread_level.cpp.
Recipe with_linked_parts(Recipe host, const Recipe& device) {
  append(host.student_flags, {"-fopenmp", "-fsanitize-coverage=trace-pc", "-idirafter",
                              tools_folder() / "common" / "gpusim" / "runtime" / "include"});
  // g++ 11 would ignore this newer name of `master`, and so let every thread in.
  if (std::stoi(tool_words("cxx_version").at(0)) < 12)
    host.student_flags.emplace_back("-Dmasked=master");
  Recipe whole = host;
  whole.for_linked = [host, device](const std::string& model) {
    Recipe recipe = model == "cuda" ? device : host;
    if (model == "openmp") recipe.student_flags.emplace_back("-finstrument-functions");
    return recipe;
  };
  return whole;
}

Stage on_libgomp(Stage ranks) {
  Recipe& recipe = ranks.recipe;
  recipe.runtimes = shared_runtimes;
  append(recipe.runtimes, {"hybrid_libgomp", "memory_checks"});
  std::erase(recipe.flags, "-D_GLIBCXX_SANITIZE_VECTOR");  // as in the CUDA files
  recipe.link_flags.emplace_back("-fopenmp");
  recipe.link_flags.push_back(wrapping(
      {"GOMP_single_start", "GOMP_single_copy_start", "GOMP_single_copy_end", "GOMP_sections_start",
       "GOMP_sections_next", "GOMP_parallel_sections", "GOMP_task", "omp_get_thread_num"}));
  return with_variable({with_linked_parts(recipe, cuda_recipe()), ranks.command, hybrid_limits},
                       "OMP_WAIT_POLICY=passive");
}

// Sends are buffered, so that a race is found whatever else is wrong.
Stage hybrid_race_stage() {
  const Stage threads = race_stage();
  const Recipe ranks = open_mpi_recipe(shared_runtimes);
  Recipe recipe = threads.recipe;
  std::ranges::replace(recipe.runtimes, std::string("racewatch_model"),
                       std::string("hybrid_race_check"));
  append(recipe.flags, ranks.flags);
  append(recipe.runtimes, ranks.runtimes);
  append(recipe.link_flags, ranks.link_flags);
  recipe.link_flags.push_back(wrapping({"cudaMemcpy", "cudaMemcpyAsync"}));
  return {with_linked_parts(recipe, {.compile = cuda_recipe().compile}),
          [threads, launch_ranks = mpi_model().lenient->command](const Launch& launch) {
            Command command = launch_ranks(launch);
            append(command.environment, threads.command(launch).environment);
            return command;
          },
          hybrid_limits};
}

}  // namespace

Model hybrid_model() {
  const Model mpi = mpi_model();
  const Model openmp = openmp_model();
  const Model cuda = cuda_model();
  Model model{.checked = on_libgomp(mpi.checked),
              .lenient = on_libgomp(*mpi.lenient),
              .races = stage_or_fault(hybrid_race_stage),
              .workers_are_ranks = true,
              .unsupported = cuda.unsupported};
  for (const Model* each : {&mpi, &openmp, &cuda}) {
    append(model.bans, each->bans);
    append(model.tools, each->tools);
  }
  model.bans.push_back({openmp.clock_bans.front().symbols,
                        "The checks of a hybrid program follow OpenMP's threads alone."});
  model.bans.push_back({{"__cyg_profile_*"}, "That belongs to the checkers.", true});
  return model;
}

}  // namespace parlabs
