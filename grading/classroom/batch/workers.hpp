// Has students graded, each in a process of its own: on this machine, or by a Slurm job array.
#pragma once

#include <functional>
#include <string>

#include "classroom/batch/folder.hpp"

namespace parlabs::batch {

// Called once for each student, by Student::file, when their grading is over, well or not.
using Finished = std::function<void(const std::string& file)>;

// One for each CPU, as far as the memory goes. The limits of a container count, by the /proc and
// /sys under `root`.
int default_jobs(const fs::path& root = "/");

void grade_here(const Folder& folder, const Words& files, int jobs, const Finished& finished);

// Waits for the array, and cancels it on Ctrl-C. `tasks` is 0 for the default. A student's
// result must not exist yet. Throws Fault if sbatch refuses.
void grade_on_slurm(const Folder& folder, const Words& files, int tasks, const Words& options,
                    const Finished& finished);

}  // namespace parlabs::batch
