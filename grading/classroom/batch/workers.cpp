#include "classroom/batch/workers.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <set>
#include <thread>

#include "checks/cores.hpp"
#include "classroom/batch/child.hpp"
#include "classroom/batch/pattern.hpp"
#include "process/cgroups.hpp"
#include "process/fault.hpp"
#include "process/interrupt.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::batch {
namespace {

using namespace std::chrono_literals;

constexpr double bytes_for_a_grading = 600e6;
constexpr int default_tasks = 32;

std::string array_script(const Folder& folder, const Words& files, int tasks) {
  std::string script = "#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n";
  for (int task = 0; task < tasks; ++task) {
    script += fmt::format("  {}) set --", task);
    for (std::size_t index = task; index < files.size(); index += tasks) {
      script += ' ' + shell_quoted(files[index]);
    }
    script += " ;;\n";
  }
  return script + fmt::format("esac\nfor student; do {} batch-worker {} \"$student\"; done\n",
                              shell_quoted(own_program()), shell_quoted(folder.top));
}

// Empty until sbatch has printed it.
std::string job_id(const fs::path& log) {
  static const Pattern id("^([0-9]+)(;.*)?$");
  for (const std::string& line : split(read_file(log), '\n')) {
    if (const auto match = id.find_in(line)) return match->groups[1];
  }
  return "";
}

// NFS may go on denying a file that was asked for too early, until its folder is listed.
std::set<fs::path> files_in(const fs::path& folder) {
  std::error_code absent;
  return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

}  // namespace

int default_jobs(const fs::path& root) {
  const double installed = 1.0 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const double memory = std::min(installed, memory_limit(root).value_or(installed));
  const double cpus = own_cpus().size();
  return std::max<int>(
      1, std::min({cpus, std::ceil(cpu_quota(root).value_or(cpus)), memory / bytes_for_a_grading}));
}

void grade_here(const Folder& folder, const Words& files, int jobs, const Finished& finished) {
  std::map<std::string, Child> workers;
  for (auto next = files.begin(); next != files.end() || !workers.empty();) {
    for (; next != files.end() && std::ssize(workers) < jobs; ++next) {
      workers.try_emplace(*next, Words{own_program(), "batch-worker", folder.top, *next});
    }
    std::this_thread::sleep_for(10ms);
    for (auto worker = workers.begin(); worker != workers.end();) {
      const bool ended = worker->second.status().has_value();
      throw_if_interrupted();
      if (ended) finished(worker->first);
      worker = ended ? workers.erase(worker) : std::next(worker);
    }
  }
}

void grade_on_slurm(const Folder& folder, const Words& files, int tasks, const Words& options,
                    const Finished& finished) {
  tasks = std::min<int>(tasks > 0 ? tasks : default_tasks, files.size());
  const fs::path logs = folder.top / "slurm";
  const fs::path log = logs / "sbatch.log";
  replace_file(folder, logs / "array.sh", array_script(folder, files, tasks));
  write_file(log, "");
  Words words = {"sbatch", "--job-name=parlabs", "--chdir=" + logs.string(), "--output=%A_%a.log"};
  append(words, options);
  append(words,
         {"--parsable", "--wait", fmt::format("--array=0-{}", tasks - 1), logs / "array.sh"});
  Child sbatch(words, log);

  Words waiting = files;
  bool announced = false;
  try {
    // The results tell of the end sooner than sbatch, which asks only twice a minute.
    for (bool over = false; !over && !waiting.empty();) {
      std::this_thread::sleep_for(500ms);
      over = sbatch.status().has_value();
      throw_if_interrupted();
      if (!announced && !job_id(log).empty()) {
        fmt::print(stderr, "Slurm job {}, an array of {}. Its logs go to {}\n", job_id(log), tasks,
                   logs.string());
        announced = true;
      }
      if (over && !announced)
        throw Fault("Slurm did not take the job:\n" + trimmed(read_file(log)));
      const std::set<fs::path> results = files_in(folder.result("").parent_path());
      std::erase_if(waiting, [&](const std::string& file) {
        const bool ended = over || results.contains(folder.result(file));
        if (ended) finished(file);
        return ended;
      });
    }
  } catch (const Interrupted& interrupt) {
    // A lost connection to the cluster is no reason to lose the place in the queue.
    if (interrupt.signal != SIGHUP && !job_id(log).empty()) Child({"scancel", job_id(log)}).wait();
    throw;
  }
}

}  // namespace parlabs::batch
