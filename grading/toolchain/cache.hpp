// Compiled files, kept between runs by their source, headers, compiler and flags.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "process/process.hpp"

namespace parlabs {

// 32 hexadecimal digits (XXH3).
std::string hash_of(std::string_view bytes);

// Commands that turn some files into one.
struct Job {
  static constexpr const char* product = "product";
  static constexpr const char* dependencies = "product.d";  // optional, in make's syntax

  std::vector<Command> commands;  // run in turn, in a scratch folder
  std::string source_name{};      // written there first, if any
  std::string source{};
  std::vector<fs::path> inputs{};  // other files that they read, besides the dependencies
  std::map<std::string, std::string> headers{};  // written there too, by their relative paths
  Limits limits = compiler_limits;
  bool lasting = false;  // it is slow to make, small, and needed again after each edit
};

struct Product {
  std::optional<fs::path> file;  // empty if a command failed
  std::string log;
  Exit exit{};
};

// Runs the job unless its product is in the cache. Any number of threads and processes may.
Product make(const Job& job);

// It is made if need be, closed to other users.
fs::path cache_folder();

// How many jobs this process has had to run.
int jobs_run();

// Drops the products that were used longest ago, once the cache has grown past its size.
void prune_cache();

}  // namespace parlabs
