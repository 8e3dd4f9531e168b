// The one process runner: starts a command, holds it to its limits, and leaves nothing running.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "process/sandbox.hpp"

namespace parlabs {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Command {
  Words words;
  Words environment{};  // NAME=value. Only PATH, HOME and LD_LIBRARY_PATH are inherited.
  std::optional<Sandbox> sandbox{};
};

// None of these is wall time, so a slow or busy machine fails nobody.
struct Limits {
  double cpu_seconds = 4;                     // of any one process
  double idle_seconds = 3;                    // with every thread asleep
  std::uint64_t memory_bytes = 224ULL << 20;  // private, of all processes together
  std::uint64_t printed_bytes = 64ULL << 20;  // the log and the files in `printed_to`
  std::size_t threads = 1024;                 // of all processes together
  std::vector<fs::path> printed_to{};
  bool ask_position = false;  // at a limit, have the driver record where its threads are
};

enum class Ending {
  exited,
  signalled,
  out_of_time,
  idle,
  out_of_memory,
  printed_too_much,
  too_many
};

struct Exit {
  Ending ending = Ending::exited;
  int code = 0;  // the exit status, or the signal

  bool ok() const { return ending == Ending::exited && code == 0; }
};

// Runs in `folder`, which is also TMPDIR, with no input and both outputs written to `log`.
// Throws Fault if the command cannot be started, and Interrupted after Ctrl-C.
Exit run_process(const Command& command, const fs::path& folder, const fs::path& log,
                 const Limits& limits);

}  // namespace parlabs
