#include "bench/run_bench.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "bench/measure.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

struct Sample {
  std::string file;
  Words sizes;
  Words options{};         // of `run`
  Words plain_compiler{};  // none for kernels, which would need a GPU
};

constexpr int workers = 4;

const std::vector<Sample> samples = {
    {"words.c", {"1000", "3000000"}, {}, {"gcc"}},
    {"life.c", {"50", "1000"}, {"--threads", std::to_string(workers)}, {"gcc", "-fopenmp"}},
    {"charges.c", {"400", "20000"}, {"--ranks", std::to_string(workers)}, {"mpicc"}},
    {"paths.cu", {"32", "512"}},
    {"rod.cu", {"100", "50000"}}};

// Returns what it printed.
std::string build_and_run_plainly(const Sample& sample, const fs::path& source,
                                  const std::string& size, const fs::path& folder) {
  Words compile = sample.plain_compiler;
  append(compile, {"-O2", source, "-o", "plain"});
  run_to_success({compile}, folder);
  const Words program = {"./plain", size};
  return run_to_success(
      compile.front() == "mpicc" ? default_mpirun(workers, program) : Command{program}, folder);
}

void print_row(const Sample& sample, const std::string& size, double unit) {
  const ScratchFolder folder;
  const fs::path source = tools_folder() / "grading/bench/programs" / sample.file;
  Command run{{own_program(), "run", source}, {"PARLABS_CACHE=" + (folder / "cache").string()}};
  append(run.words, sample.options);
  append(run.words, {"--", size});
  std::string printed;
  const auto run_once = [&] { printed = run_to_success(run, folder.path()); };
  const double cold = seconds_for(run_once) / unit;
  const double warm = seconds_for(run_once) / unit;
  fmt::print("{:<10} {:>8} {:>8.2f} {:>8.2f}", sample.file, size, cold, warm);
  if (!sample.plain_compiler.empty()) {
    std::string expected;
    const double plain =
        seconds_for([&] { expected = build_and_run_plainly(sample, source, size, folder.path()); });
    if (!printed.starts_with(expected)) throw Fault("`run` printed another result:\n" + printed);
    fmt::print(" {:>8.2f}", plain / unit);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace

void bench_run(double unit) {
  fmt::print("\n{:<10} {:>8} {:>8} {:>8} {:>8}\n", "times in U", "size", "cold", "warm", "plain");
  for (const Sample& sample : samples) {
    for (const std::string& size : sample.sizes) print_row(sample, size, unit);
  }
}

}  // namespace parlabs
