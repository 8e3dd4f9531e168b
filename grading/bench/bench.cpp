// `parlabs bench`: the time from a saved edit to the verdicts, in the unit U, and the memory.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "bench/autograder_bench.hpp"
#include "bench/class_bench.hpp"
#include "bench/commands_bench.hpp"
#include "bench/fairness_bench.hpp"
#include "bench/gpu_bench.hpp"
#include "bench/measure.hpp"
#include "bench/mpi_bench.hpp"
#include "bench/openmp_bench.hpp"
#include "bench/simulator_bench.hpp"
#include "bench/solutions_bench.hpp"
#include "checks/expect.hpp"
#include "cli/commands.hpp"
#include "course/lab.hpp"
#include "models/cuda.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr double most_units = 4;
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

// A lab, and for one with CUDA the compiler of its kernels.
struct Row {
  const Lab& lab;
  std::string compiler{};
};

std::vector<Row> rows_for(const std::vector<Lab>& labs) {
  std::vector<Row> rows;
  for (const Lab& lab : labs) {
    if (std::ranges::count(lab.parts, "cuda", &Part::model) == 0) {
      rows.push_back({lab});
      continue;
    }
    if (has_nvcc()) rows.push_back({lab, "nvcc"});
    if (!has_nvcc() || !tool_words("clang").empty()) rows.push_back({lab, "clang"});
  }
  return rows;
}

// A solved copy of a lab with a cache of its own, so that no student's file is touched.
class SolvedCopy {
 public:
  explicit SolvedCopy(const Row& row)
      : lab_(row.lab),
        hides_nvcc_(row.compiler == "clang"),
        folder_(scratch_ / lab_.folder.filename()) {
    fs::create_directory(folder_);
    for (const fs::directory_entry& entry : fs::directory_iterator(lab_.folder)) {
      if (entry.is_regular_file()) fs::copy(entry, folder_);
    }
    fs::copy(lab_.folder / "solution", folder_ / "solution");
    fs::copy(lab_.folder / "solution", folder_ / "starter");

    // The tests and hooks that CMake wrote for the lab, pointed at the copy.
    const fs::path registered = build_folder() / "labs" / lab_.folder.filename();
    std::string tests = read_file(registered / "CTestTestfile.cmake");
    const std::string quoted = '"' + lab_.folder.string() + '"';
    if (!contains(tests, "ctest-check"))
      throw Fault("bench needs the checks of " + lab_.id + " in " + build_folder().string());
    for (std::size_t at; (at = tests.find(quoted)) != std::string::npos;) {
      tests.replace(at + 1, quoted.size() - 2, folder_.string());
    }
    write_file(scratch_ / "CTestTestfile.cmake", tests);
    write_file(scratch_ / "CTestCustom.cmake",
               text("include([[", (registered / "CTestCustom.cmake").string(), "]])\n"));
  }

  void edit_every_file() {
    for (const Part& part : lab_.parts) {
      const fs::path file = folder_ / "starter" / part.source;
      write_file(file, text(read_file(file), "// edit ", ++edits_, "\n"));
    }
  }

  void ctest() const { run({required_tool("ctest", "cmake"), "-R", lab_.id}); }

  std::string grade() const { return run({own_program(), "grade", folder_, "--format", "json"}); }

 private:
  std::string run(const Words& words) const {
    Command command{words, {"PARLABS_CACHE=" + (scratch_ / "cache").string()}};
    if (hides_nvcc_) command.environment.emplace_back("PARLABS_NVCC=");
    for (char** variable = environ; *variable != nullptr; ++variable) {
      const std::string_view setting = *variable;
      if (hides_nvcc_ && setting.starts_with("PARLABS_NVCC=")) continue;
      if (setting.starts_with("PARLABS_") || setting.starts_with("CUDA_"))
        command.environment.emplace_back(setting);
    }
    return run_to_success(command, scratch_.path());
  }

  const Lab& lab_;
  bool hides_nvcc_;
  ScratchFolder scratch_;
  fs::path folder_;
  int edits_ = 0;
};

// Prints the lab's row, and returns whether it meets the goals.
bool bench_lab(const Row& row, double unit) {
  SolvedCopy copy(row);
  const auto after_edit = [&](const std::function<void()>& grade) {
    return [&copy, grade] {
      copy.edit_every_file();
      grade();
    };
  };
  const double first = seconds_for([&] { copy.ctest(); }) / unit;
  const double by_ctest = median_seconds(after_edit([&] { copy.ctest(); })) / unit;
  const double by_grade = median_seconds(after_edit([&] { copy.grade(); })) / unit;
  const double unchanged = median_seconds([&] { copy.ctest(); }) / unit;
  const bool recompiles = !contains(copy.grade(), "\"compilations\": 0,");
  SolvedCopy fresh(row);
  const double megabytes = peak_memory_of_children([&] { fresh.ctest(); }) / 1e6;

  const bool met =
      std::max(by_ctest, by_grade) <= most_units && !recompiles && megabytes < most_megabytes;
  fmt::print("{:<6} {:<5} {:>9.2f} {:>12.2f} {:>12.2f} {:>10.2f} {:>11} {:>8.0f}  {}\n", row.lab.id,
             row.compiler, first, by_ctest, by_grade, unchanged,
             recompiles ? "something" : "nothing", megabytes, met ? "met" : "MISSED");
  std::fflush(stdout);
  return met;
}

bool bench_labs(const std::vector<Lab>& labs, double unit) {
  fmt::print(
      "\nTimes are in U; all but the first are medians of five.\n"
      "Goals: at most {} U after an edit of every file, nothing compiled without one, and "
      "under {} MB.\n\n",
      most_units, most_megabytes);
  fmt::print("lab    CUDA  first run  edit, ctest  edit, grade  unchanged    compiles  peak MB\n");
  bool met = true;
  for (const Row& row : rows_for(labs)) met = bench_lab(row, unit) && met;
  return met;
}

std::size_t models_in(const Lab& lab) {
  return models_of(lab).size();
}

}  // namespace

int bench_command(const Options& options) {
  if (options.labs == Words{"simulator"}) return bench_simulator() ? 0 : 1;
  if (options.labs == Words{"commands"}) return bench_commands(measure_unit()) ? 0 : 1;
  if (options.labs == Words{"mpi"}) return bench_mpi() ? 0 : 1;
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
  for (const fs::path& folder : options.folders()) labs.push_back(load_lab(folder));
  if (labs.empty()) throw Fault("this course has no labs");
  const double unit = measure_unit();
  fmt::print("U = {:.2f} s\n", unit);
  bool met = options.class_size > 0 || bench_labs(labs, unit);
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
