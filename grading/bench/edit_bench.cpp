#include "bench/edit_bench.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "bench/measure.hpp"
#include "models/cuda.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr double most_units = 4;
constexpr double most_median_units = 2;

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

// Prints the lab's row, adds its time for an edit to `edits`, and returns whether it meets the
// goals.
bool bench_lab(const Row& row, double unit, std::vector<double>& edits) {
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

  edits.push_back(std::max(by_ctest, by_grade));
  const bool met = edits.back() <= most_units && !recompiles && megabytes < most_megabytes;
  fmt::print("{:<6} {:<5} {:>9.2f} {:>12.2f} {:>12.2f} {:>10.2f} {:>11} {:>8.0f}  {}\n", row.lab.id,
             row.compiler, first, by_ctest, by_grade, unchanged,
             recompiles ? "something" : "nothing", megabytes, met ? "met" : "MISSED");
  std::fflush(stdout);
  return met;
}

}  // namespace

bool bench_edits(const std::vector<Lab>& labs, double unit) {
  fmt::print(
      "\nTimes are in U; all but the first are medians of five.\n"
      "Goals: at most {} U after an edit of every file, nothing compiled without one, and "
      "under {} MB.\n\n",
      most_units, most_megabytes);
  fmt::print("lab    CUDA  first run  edit, ctest  edit, grade  unchanged    compiles  peak MB\n");
  bool met = true;
  std::vector<double> edits;
  for (const Row& row : rows_for(labs)) met = bench_lab(row, unit, edits) && met;
  std::ranges::sort(edits);
  const double median = edits[edits.size() / 2];
  fmt::print("\nAn edit: median {:.2f} U (the goal is {}), worst {:.2f} U\n", median,
             most_median_units, edits.back());
  return met && median <= most_median_units;
}

}  // namespace parlabs
