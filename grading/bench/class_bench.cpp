#include "bench/class_bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "bench/measure.hpp"
#include "checks/cores.hpp"
#include "classroom/batch/child.hpp"
#include "classroom/batch/csv.hpp"
#include "classroom/batch/workers.hpp"
#include "course/variants.hpp"
#include "process/fault.hpp"
#include "process/interrupt.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr double most_units = 3;
constexpr double most_growth = 0.05;  // of batch's own memory, as a share of the small class's peak

bool is_broken(int student) {
  return student % 5 == 4;
}

// A right answer costs none, and nor does failing a gate that no points wait for.
bool costs_points(const Variant& variant) {
  return variant.check && std::ranges::any_of(all_checks, [&](Check check) {
           return check >= *variant.check && variant.part->worth(check) > 0;
         });
}

// As Canvas names them. Every source differs from all others, in its object file too, so the cache
// saves nothing. The broken ones are spread over the lab's typical mistakes.
void write_download(const Lab& lab, int size, const fs::path& folder) {
  std::vector<Variant> mistakes = load_variants(lab);
  std::erase_if(mistakes, std::not_fn(costs_points));
  if (mistakes.empty()) throw Fault(lab.id + " lists no mistakes in solution/variants.toml");
  const Snapshot solution = take_snapshot(lab, lab.folder / "solution", Links::followed);
  int attachment = 0;
  for (int student = 0; student < size; ++student) {
    Snapshot files = solution;
    if (is_broken(student)) {
      const Source& wrong = mistakes[student / 5 * mistakes.size() / (size / 5)].source;
      files.at(wrong.name) = wrong;
    }
    for (auto& [name, source] : files) {
      ++attachment;
      // A name of its own in each file, since a hybrid part links several.
      if (name != answers_file) source.text += fmt::format("\nint mark_{};\n", attachment);
      write_file(folder / fmt::format("student_{:06}_{}_{}", student, attachment, name),
                 source.text);
    }
  }
}

// A fast batch that grades wrongly meets no goal.
bool scores_are_right(const fs::path& grades, int size) {
  const auto table = batch::read_table(grades, "", [](const Words&, const Words&) { return true; });
  if (!table || std::ssize(table->rows) != size) throw Fault("batch left students out");
  bool right = true;
  for (int student = 0; student < size; ++student) {
    const Words& cells = table->rows[student].cells;
    if (cells.at(1).empty() || (cells.at(1) != cells.at(2)) != is_broken(student)) {
      fmt::print("WRONG: {} got {}/{}\n", cells.at(0), cells.at(1), cells.at(2));
      right = false;
    }
  }
  return right;
}

struct ClassRun {
  double seconds = 0;
  double peak_megabytes = 0;  // of all processes
  double own_megabytes = 0;   // of the batch's first process
  bool right = false;
};

ClassRun run_class(const Lab& lab, int size, int jobs) {
  const ScratchFolder scratch;
  fs::create_directory(scratch / "download");
  write_download(lab, size, scratch / "download");
  write_file(scratch / "course.toml", "format = 1\n");
  ClassRun run;
  run.seconds = seconds_for([&] {
    batch::Child child({"env", "PARLABS_CACHE=" + (scratch / "cache").string(), own_program(),
                        "batch", lab.folder, scratch / "download", "--out", scratch / "out",
                        "--course", scratch / "course.toml", "--jobs", std::to_string(jobs)},
                       scratch / "log");
    // Summing all processes' memory is costly enough to slow them, so it is done seldom.
    for (int tick = 0; !child.status(); ++tick) {
      throw_if_interrupted();
      // The last reading counts: one from before the exec is that of this process.
      if (const auto bytes = peak_resident_memory(child.id())) run.own_megabytes = bytes / 1e6;
      if (tick % 20 == 0) {
        run.peak_megabytes = std::max(run.peak_megabytes, memory_of_children() / 1e6);
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (!fs::exists(scratch / "out" / "grades.csv"))
      throw Fault("batch failed:\n" + read_file(scratch / "log"));
  });
  run.right = scores_are_right(scratch / "out" / "grades.csv", size);
  return run;
}

}  // namespace

bool bench_class(const Lab& lab, int size, int jobs, double unit) {
  if (jobs == 0) jobs = batch::default_jobs();
  // One grading keeps up to two cores busy.
  const int cores = std::min<int>(2 * jobs, own_cpus().size());
  fmt::print(
      "\nbatch {} --jobs {}, on {} cores, from an empty cache; a fifth of each class is broken.\n"
      "Goals: at most {} U a submission for each core, under {} MB a job, and batch's own memory "
      "grows\nby less than {}% of the small class's peak.\n\n"
      "students  seconds  U each a core  peak MB  own MB\n",
      lab.id, jobs, cores, most_units, most_megabytes, 100 * most_growth);
  const auto measure = [&](int students) {
    std::fflush(stdout);
    const ClassRun run = run_class(lab, students, jobs);
    fmt::print("{:>8} {:>8.1f} {:>14.2f} {:>8.0f} {:>7.1f}", students, run.seconds,
               run.seconds * cores / students / unit, run.peak_megabytes, run.own_megabytes);
    return run;
  };
  const ClassRun small = measure(std::max(size / 10, 1));
  fmt::print("\n");
  const ClassRun whole = measure(size);
  const bool met = small.right && whole.right &&
                   whole.seconds * cores / size <= most_units * unit &&
                   whole.peak_megabytes < most_megabytes * jobs &&
                   whole.own_megabytes - small.own_megabytes < most_growth * small.peak_megabytes;
  fmt::print("  {}\n", met ? "met" : "MISSED");
  return met;
}

}  // namespace parlabs
