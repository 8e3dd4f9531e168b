// The commands of the parlabs program. Each prints its result and returns the exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/batch.hpp"
#include "course/course.hpp"

namespace parlabs {

struct RunOptions {
  std::vector<std::string> files;
  std::vector<std::string> include_folders;
  std::vector<std::string> macros;
  std::optional<int> ranks;
  std::optional<int> threads;
  std::optional<double> cpu_seconds;
  std::vector<std::string> arguments;
};

struct Options {
  std::vector<std::string> labs;
  std::string part;
  int rank = 0;  // to debug
  std::string course_file;
  bool all = false;
  bool solution = false;
  bool reveal = false;
  std::string from;
  std::optional<std::uint64_t> seed;
  std::string clock;
  std::string launcher;
  std::string shared_folder;
  std::string format = "text";
  std::string check;
  std::string out;
  std::string audience = "students";
  std::string image;
  std::string name;     // of a new lab, or of a bundle's course folder
  bool shared = false;  // whether ctest may have run another project's tests instead
  int class_size = 0;   // for `bench`
  BatchOptions batch;
  mutable std::optional<Course> known_course;  // for course() alone
  RunOptions run;

  const Course& course() const;  // read on first use
  // The labs that were named, or else all of them.
  std::vector<fs::path> folders() const;
  // Whether this is an installed parlabs that was started outside any course.
  static bool outside_a_course();
  bool json() const { return format == "json"; }
  bool shows_the_run() const { return format == "html" || format == "trace"; }
};

inline constexpr int usage_status = 2;

int run_command_line(int argc, char** argv);

int grade_command(const Options& options);
int run_command(const Options& options);
int list_command(const Options& options);
int hint_command(const Options& options);
int watch_command(const Options& options);
int reset_command(const Options& options);
int debug_command(const Options& options);
int doctor_command(const Options& options);
int verify_command(const Options& options);
int bench_command(const Options& options);

int release_command(const Options& options);
int init_command(const Options& options);
int update_command(const Options& options);
int pack_command(const Options& options);
int new_command(const Options& options);

// What an install and the image are made from.
int ship_command(const Options& options);

// What an autograder's entry point runs: once in making its image, and then for each submission.
int prepare_command(const Options& options);
int autograde_command(const Options& options);

// What CTest runs: the list of private labs, one test, and the hook that follows the last test.
int ctest_labs_command(const Options& options);
int ctest_check_command(const Options& options);
int ctest_report_command(const Options& options);

}  // namespace parlabs
