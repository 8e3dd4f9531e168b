// MPI: output and safety on real Open MPI under the watch, time on SimGrid.
#include "models/mpi.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <string>

#include "models/mpi_clock.hpp"
#include "mpiwatch/settings.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// Open MPI 4 and 5 each ignore the other's settings.
const Words open_mpi_settings = {
    // One machine and loopback only, on any user's account.
    "OMPI_ALLOW_RUN_AS_ROOT=1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
    "PMIX_MCA_ptl_base_if_include=lo",
    "OMPI_MCA_plm_rsh_agent=",
    "PRTE_MCA_plm_ssh_agent=",
    // Also inside a scheduler's job, and whatever hosts and layout the cluster has as defaults.
    "OMPI_MCA_ras=^slurm,gridengine,tm,pbs,lsf,alps",
    "PRTE_MCA_ras=^slurm,gridengine,pbs,lsf",
    "OMPI_MCA_plm=^slurm,tm,lsf,alps",
    "PRTE_MCA_plm=^slurm,tm,lsf,pals",
    "OMPI_MCA_orte_default_hostfile=none",
    "PRTE_MCA_prte_default_hostfile=none",
    "OMPI_MCA_rmaps_base_mapping_policy=slot:oversubscribe",
    "PRTE_MCA_rmaps_default_mapping_policy=slot:oversubscribe",
    // Shared memory, without the system calls that containers deny, on any number of cores.
    "OMPI_MCA_btl=self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism=none",
    "OMPI_MCA_smsc=^cma,xpmem,knem",
    "OMPI_MCA_mpi_yield_when_idle=1",
    "PMIX_MCA_gds=hash",
    // Most of a plain launch goes into loading components and searching for hardware.
    "OMPI_MCA_pml=ob1",
    "OMPI_MCA_coll=basic,inter,libnbc,self,tuned",
    "OMPI_MCA_osc=^ucx,monitoring",
    "OMPI_MCA_op=^avx",
    "OMPI_MCA_accelerator=null",
    "OMPI_MCA_shmem=mmap",
    "OMPI_MCA_memory=^patcher",
    "OMPI_MCA_rtc=^hwloc",
    "HWLOC_PLUGINS_PATH=/nonexistent",
    "HWLOC_COMPONENTS=no_os,stop",
    // A rank that has reported a fatal finding ends the run at once.
    "OMPI_MCA_odls_base_sigkill_timeout=0",
    // Local variables stay on the stack, where the hint on swapped order can tell them apart.
    "ASAN_OPTIONS=detect_stack_use_after_return=0",
};

std::string version_of(const std::string& tool) {
  return joined(tool_words(tool + "_version"), "");
}

Command launch_open_mpi(const Launch& launch, MpiMain main, bool buffering) {
  Command command{{required_tool("mpirun", "openmpi-bin"), "--oversubscribe", "--bind-to", "none",
                   "-n", std::to_string(launch.workers), launch.program},
                  open_mpi_settings};
  Words& settings = command.environment;
  // Found by the search path, because LD_PRELOAD itself cannot hold a folder with a space.
  const char* inherited = std::getenv("LD_LIBRARY_PATH");
  settings.push_back(fmt::format("LD_LIBRARY_PATH={}{}{}", library_folder().string(),
                                 inherited != nullptr ? ":" : "",
                                 inherited != nullptr ? inherited : ""));
  settings.emplace_back("LD_PRELOAD=libparlabs_loopback.so");
  // Version 4 may find no interface without this, and version 5 finds none with it.
  if (version_of("mpi").starts_with("4")) settings.emplace_back("OMPI_MCA_oob_tcp_if_include=lo");
  // Not /dev/shm, where a killed run would leave its files.
  for (const char* user : {"btl_vader", "osc_sm", "osc_rdma"}) {
    settings.push_back(
        fmt::format("OMPI_MCA_{}_backing_directory={}", user, launch.folder.string()));
  }
  if (main == MpiMain::programs_own) {
    // The findings say why a rank has ended, and rank 0 is given the input directly.
    command.words.insert(command.words.begin() + 1, {"--stdin", "none"});
    settings.emplace_back("OMPI_MCA_orte_execute_quiet=1");  // 5.0 has no --quiet
    settings.push_back("TMPDIR=" + launch.folder.string());
  }
  if (buffering) settings.push_back(mpiwatch::buffering_variable + std::string("=1"));
  return command;
}

}  // namespace

Recipe open_mpi_recipe(const Words& runtimes) {
  const fs::path library = required_tool("libmpi", "libopenmpi-dev");
  return {
      .flags = {"-DOMPI_SKIP_MPICXX", "-isystem", required_tool("mpi_include", "libopenmpi-dev")},
      .runtimes = runtimes,
      .link_flags = {library, "-Wl,-rpath," + library.parent_path().string()}};
}

namespace {

Stage open_mpi_stage(MpiMain main, bool buffering) {
  Recipe recipe = open_mpi_recipe(
      {"mpi_board", "mpiwatch_open_mpi",
       main == MpiMain::drivers ? "mpiwatch_open_mpi_model" : "mpiwatch_open_mpi_program"});
  recipe.student_flags = {"-I", tools_folder() / "common" / "mpiwatch" / "typed"};
  return {with_memory_checks(recipe),
          [=](const Launch& launch) { return launch_open_mpi(launch, main, buffering); }};
}

Stage mpirun_stage() {
  Recipe recipe = open_mpi_recipe({"wallclock_mpi"});
  recipe.student_flags = {"-O2"};
  recipe.link_flags.emplace_back("-no-pie");
  return {recipe,
          [](const Launch& launch) { return launch_open_mpi(launch, MpiMain::drivers, true); },
          wall_limits};
}

}  // namespace

Model mpi_model() {
  return mpi_model(MpiMain::drivers);
}

Model mpi_model(MpiMain main) {
  // A C++ function's name ends in its parameters, so a student's own MPI_helper() is no match.
  // SimGrid's <mpi.h> itself uses smpi_MPI_* and smpi_process_*.
  return {.checked = open_mpi_stage(main, false),
          .lenient = open_mpi_stage(main, true),
          .clock = stage_or_fault([main] { return mpi_clock_stage(main); }),
          .wall = mpirun_stage(),
          .workers_are_ranks = true,
          .clock_note = "MPI times come from a model of a cluster, on SimGrid (docs/mpi-clock.md)",
          .bans = {{{"PMPI_*", "smpi_[!Mp]*", "sg_actor_*", "sg_host_*"},
                    "That goes round the checks and the clock. Use the MPI_ functions."},
                   {{"MPI_*[!)]"}, "That function belongs to the MPI library.", true}},
          .tools = {{"Open MPI", version_of("mpi")}, {"SimGrid", version_of("simgrid")}}};
}

}  // namespace parlabs
