// The commands of the parlabs program. Each prints its result and returns the exit status.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace parlabs {

struct Options {
  std::vector<std::string> labs;
  bool all = false;
  bool solution = false;
  std::string from;
  std::optional<std::uint64_t> seed;
  std::string format = "text";
  std::string check;

  // The labs that were named, or else all of them.
  std::vector<std::filesystem::path> folders() const;
  bool json() const { return format == "json"; }
};

int grade_command(const Options& options);
int list_command(const Options& options);
int verify_command(const Options& options);
int bench_command(const Options& options);

// What CTest runs: one test, and the hook that follows the last test.
int ctest_check_command(const Options& options);
int ctest_report_command(const Options& options);

}  // namespace parlabs
