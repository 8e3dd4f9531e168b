// `parlabs bench`: measures the unit U, and runs the benchmarks that were asked for.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "bench/autograder_bench.hpp"
#include "bench/class_bench.hpp"
#include "bench/commands_bench.hpp"
#include "bench/edit_bench.hpp"
#include "bench/fairness_bench.hpp"
#include "bench/gpu_bench.hpp"
#include "bench/measure.hpp"
#include "bench/mpi_bench.hpp"
#include "bench/openmp_bench.hpp"
#include "bench/run_bench.hpp"
#include "bench/simulator_bench.hpp"
#include "bench/solutions_bench.hpp"
#include "cli/commands.hpp"
#include "course/lab.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"

namespace parlabs {
namespace {

constexpr int class_size = 300;

constexpr std::string_view unit_program = R"(#include <mpi.h>
#include <stdio.h>
int main(int argc, char** argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  printf("rank %d\n", rank);
  MPI_Finalize();
  return 0;
}
)";

double measure_unit() {
  const ScratchFolder folder;
  write_file(folder / "unit.cpp", unit_program);
  return median_seconds([&] {
    run_to_success({{"mpicxx", "-O2", "unit.cpp", "-o", "unit"}}, folder.path());
    run_to_success(default_mpirun(4, {"./unit"}), folder.path());
  });
}

std::size_t models_in(const Lab& lab) {
  return models_of(lab).size();
}

std::vector<Lab> labs_of(const Options& options) {
  std::vector<Lab> labs;
  for (const fs::path& folder : options.folders()) labs.push_back(load_lab(folder));
  if (labs.empty()) throw Fault("this course has no labs");
  return labs;
}

double print_unit() {
  const double unit = measure_unit();
  fmt::print("U = {:.2f} s\n", unit);
  return unit;
}

// Edits, autograders and a class, or the class alone.
bool bench_grading(const Options& options) {
  std::vector<Lab> labs = labs_of(options);
  const double unit = print_unit();
  bool met = options.class_size > 0 || bench_edits(labs, unit);
  if (options.class_size == 0) met = bench_autograders(labs) && met;
  if (options.labs.empty()) {
    labs = {*std::ranges::max_element(labs.rbegin(), labs.rend(), {}, models_in)};
  } else if (options.class_size == 0) {
    labs.clear();
  }
  const int size = options.class_size > 0 ? options.class_size : class_size;
  for (const Lab& lab : labs) met = bench_class(lab, size, options.batch.jobs, unit) && met;
  return met;
}

bool bench_openmp(const Options& options) {
  const bool kernels_met = !options.labs.empty() || bench_openmp_kernels();
  return bench_openmp_labs(options.folders()) && kernels_met;
}

// Each gets the labs that follow its name, and returns whether it met its goals.
const std::map<std::string, bool (*)(const Options&)> named_benchmarks = {
    {"commands", [](const Options&) { return bench_commands(measure_unit()); }},
    {"edits", [](const Options& chosen) { return bench_edits(labs_of(chosen), print_unit()); }},
    {"fairness", [](const Options& chosen) { return bench_fairness(chosen.folders()); }},
    {"gpu", [](const Options& chosen) -> bool { bench_gpu(chosen.labs); }},
    {"mpi", [](const Options&) { return bench_mpi(); }},
    {"openmp", bench_openmp},
    {"run", [](const Options&) { return bench_run(print_unit()), true; }},
    {"simulator", [](const Options&) { return bench_simulator(); }},
    {"solutions", [](const Options& chosen) { return bench_solutions(chosen.folders()); }}};

}  // namespace

int bench_command(const Options& options) {
  const auto named = named_benchmarks.find(options.labs.empty() ? "" : options.labs.front());
  if (named == named_benchmarks.end()) return bench_grading(options) ? 0 : 1;
  Options chosen = options;
  chosen.labs.erase(chosen.labs.begin());
  return named->second(chosen) ? 0 : 1;
}

}  // namespace parlabs
