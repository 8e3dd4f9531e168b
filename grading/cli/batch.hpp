// The options of `parlabs batch`, and the commands that take them.
#pragma once

#include <string>
#include <vector>

namespace parlabs {

struct BatchOptions {
  std::string submissions;
  int jobs = 0;  // 0: one for each CPU
  std::string roster;
  std::string column;  // of the roster, to fill in
  std::string due;
  std::string encoding;  // of names and rosters that are not UTF-8
  bool slurm = false;
  std::vector<std::string> slurm_options;
  std::vector<std::string> worker_words;  // of the hidden `batch-worker`
};

struct Options;

int batch_command(const Options& options);
int batch_worker_command(const Options& options);

}  // namespace parlabs
