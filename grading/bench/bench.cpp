// `parlabs bench`: measures the unit U, and runs the benchmarks that were asked for.
#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

int bench_command(const Options& options) {
  if (options.labs == Words{"simulator"}) return bench_simulator() ? 0 : 1;
  if (options.labs == Words{"commands"}) return bench_commands(measure_unit()) ? 0 : 1;
  if (options.labs == Words{"mpi"}) return bench_mpi() ? 0 : 1;
  if (options.labs == Words{"run"}) {
    bench_run(measure_unit());
    return 0;
  }
  Options chosen = options;  // the labs that follow a benchmark's name
  if (!chosen.labs.empty()) chosen.labs.erase(chosen.labs.begin());
  const std::string name = options.labs.empty() ? "" : options.labs.front();
  if (name == "fairness") return bench_fairness(chosen.folders()) ? 0 : 1;
  if (name == "solutions") return bench_solutions(chosen.folders()) ? 0 : 1;
  if (name == "openmp") {
    const bool kernels_met = !chosen.labs.empty() || bench_openmp_kernels();
    return bench_openmp_labs(chosen.folders()) && kernels_met ? 0 : 1;
  }
  if (name == "gpu") bench_gpu(chosen.labs);
  std::vector<Lab> labs;
  for (const fs::path& folder : (name == "edits" ? chosen : options).folders())
    labs.push_back(load_lab(folder));
  if (labs.empty()) throw Fault("this course has no labs");
  const double unit = measure_unit();
  fmt::print("U = {:.2f} s\n", unit);
  if (name == "edits") return bench_edits(labs, unit) ? 0 : 1;
  bool met = options.class_size > 0 || bench_edits(labs, unit);
  if (options.class_size == 0) met = bench_autograders(labs) && met;
  if (options.labs.empty()) {
    labs = {*std::ranges::max_element(labs.rbegin(), labs.rend(), {}, models_in)};
  } else if (options.class_size == 0) {
    labs.clear();
  }
  const int size = options.class_size > 0 ? options.class_size : class_size;
  for (const Lab& lab : labs) met = bench_class(lab, size, options.batch.jobs, unit) && met;
  return met ? 0 : 1;
}

}  // namespace parlabs
