#include "bench/autograder_bench.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

#include "bench/looping.hpp"
#include "bench/measure.hpp"
#include "classroom/autograder/bundle.hpp"
#include "course/source.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr double most_cpu_seconds = 10;  // 20 seconds of half a CPU
constexpr double container_megabytes = 768;

double cpu_seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

class Container {
 public:
  explicit Container(const Lab& lab) : lab_(lab) {
    put_tree(root_.path(), bundle_for("gradescope", {}, lab.folder, ""));
    fs::create_directories(root_ / "submission");
    fs::create_directories(root_ / "source");
    run({"cmake", "-E", "chdir", "source", "cmake", "-E", "tar", "xf", "../autograder.zip"});
    fs::copy(root_ / "source/run_autograder", root_.path());
    run({own_program(), "prepare", "source/course"});
  }

  // Each time as text that was never compiled.
  void submit(bool loops) {
    for (const auto& [name, source] :
         take_snapshot(lab_, lab_.folder / "solution", Links::followed)) {
      const bool is_code = name != answers_file;
      write_file(root_ / "submission" / name,
                 text(loops && is_code ? looping(source.text) : source.text, is_code ? "// " : "# ",
                      ++submissions_, "\n"));
    }
  }

  void grade(bool loops) const {
    const std::string printed = run({root_ / "run_autograder"});
    const int score = loops ? lab_.points(Check::questions) : lab_.points();
    if (!contains(printed, text("score      ", score, "/"))) {
      throw Fault("the autograder's score is not the expected one:\n" + printed);
    }
  }

 private:
  std::string run(const Words& words) const {
    return run_to_success(
        {words,
         {text("PATH=", own_program().parent_path().string(), ":", std::getenv("PATH")),
          "PARLABS_HOME=" + (root_ / "home").string(),
          // Not bubblewrap: the CPU time of what dies with its namespace is booked to nobody.
          "PARLABS_SANDBOXES=user;landlock"}},
        root_.path());
  }

  const Lab& lab_;
  ScratchFolder root_;
  int submissions_ = 0;
};

}  // namespace

bool bench_autograders(const std::vector<Lab>& labs) {
  fmt::print("\nAutograders. Goals: at most {} s of CPU time and {} MB.\n\n", most_cpu_seconds,
             container_megabytes);
  fmt::print("lab    right, CPU s  peak MB  looping, CPU s  peak MB\n");
  bool all_met = true;
  for (const Lab& lab : labs) {
    Container container(lab);
    bool met = true;
    fmt::print("{:<6}", lab.id);
    for (const bool loops : {false, true}) {
      container.submit(loops);
      const double before = cpu_seconds_of_children();
      const double megabytes = peak_memory_of_children([&] { container.grade(loops); }) / 1e6;
      const double seconds = cpu_seconds_of_children() - before;
      met = met && seconds <= most_cpu_seconds && megabytes <= container_megabytes;
      fmt::print("{:>{}.1f} {:>8.0f}", seconds, loops ? 16 : 13, megabytes);
    }
    fmt::print("  {}\n", met ? "met" : "MISSED");
    std::fflush(stdout);
    all_met = all_met && met;
  }
  return all_met;
}

}  // namespace parlabs
