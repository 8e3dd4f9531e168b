#include "models/mpi_clock.hpp"

#include <fmt/format.h>

#include <string>

#include "driver/network.hpp"
#include "models/counters.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

const Words simgrid_settings = {
    "smpi/privatization:dlopen", "smpi/tmpdir:.", "smpi/simulate-computation:no",
    // 64 MB or more under each stack, so that a huge local array does not land in another rank's.
    "contexts/guard-size:16384",
    // For the calls that pass through: the plain model, with nothing of TCP's, and cheap tests.
    "network/model:CM02", "network/crosstraffic:0", "network/TCP-gamma:1e18", "smpi/test:5e-8",
    "smpi/iprobe:5e-8"};

// A rank's copy of the program has its own exit, std::cin, std::cout, sync_with_stdio and clocks.
const Words wrapped_symbols = {"exit",
                               "_ZSt3cin",
                               "_ZSt4cout",
                               "_ZNSt8ios_base15sync_with_stdioEb",
                               "_ZNSt6chrono3_V212steady_clock3nowEv",
                               "_ZNSt6chrono3_V212system_clock3nowEv"};

// For the calls that pass through to SimGrid. Each host has a link of its own to a perfect switch,
// so a message crosses two links.
std::string platform(int hosts) {
  constexpr Network network;
  return fmt::format(R"(<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="cluster" prefix="host" suffix="" radical="0-{}" speed="1Gf"
           bw="{}Bps" lat="{}s" sharing_policy="SPLITDUPLEX"/>
</platform>
)",
                     hosts - 1, 1 / network.tw, network.ts / 2);
}

Recipe clock_recipe(MpiMain main) {
  const fs::path own_header = tools_folder() / "common" / "mpiwatch" / "transport" / "include";
  Recipe recipe =
      with_counters({.flags = {"-fPIC", "-fno-gnu-unique", "-isystem", own_header, "-idirafter",
                               required_tool("simgrid_include", "libsimgrid-dev")},
                     .student_flags = {"-fno-semantic-interposition"},
                     .runtimes = {"mpi_board", "mpiwatch_simgrid",
                                  main == MpiMain::drivers ? "mpiwatch_simgrid_model"
                                                           : "mpiwatch_simgrid_program",
                                  "simgrid_libc"},
                     .link_flags = {"-shared", "-Wl,-Bsymbolic,-z,defs", wrapping(wrapped_symbols),
                                    "-Wl,--discard-all",  // each rank gets a copy of the file
                                    required_tool("libsimgrid", "libsimgrid-dev")}});
  if (main == MpiMain::programs_own) recipe.entry = "simgrid_entry";
  return recipe;
}

Command launch_simgrid(const std::string& smpimain, const Launch& launch, MpiMain main) {
  Words words = {smpimain, launch.program, "--log=root.threshold:warning",
                 fmt::format("--cfg=smpi/np:{}", launch.workers)};
  for (const std::string& setting : simgrid_settings) words.push_back("--cfg=" + setting);
  words.emplace_back(launch.folder / "platform.xml");
  write_file(words.back(), platform(launch.workers));
  if (main == MpiMain::programs_own) {
    // It runs in the user's folder. SimGrid splits a setting at spaces and commas, so it gets the
    // run's folder as an open descriptor.
    words.insert(words.begin(), {"/bin/sh", "-c", R"(exec "$@" 9<"$0")", launch.folder});
    words.emplace_back("--cfg=smpi/tmpdir:/proc/self/fd/9");
  }
  return {words};
}

}  // namespace

Stage mpi_clock_stage(MpiMain main) {
  const std::string smpimain = required_tool("smpimain", "libsimgrid-dev");
  return {clock_recipe(main),
          [=](const Launch& launch) { return launch_simgrid(smpimain, launch, main); }};
}

}  // namespace parlabs
