#include "process/process.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <optional>

#include "driver/faults.hpp"
#include "process/interrupt.hpp"
#include "process/parallel.hpp"
#include "process/session.hpp"
#include "process/table.hpp"

namespace parlabs {
namespace {

constexpr std::chrono::milliseconds interval(25);

struct Usage {
  double cpu_seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::size_t threads = 0;
  bool busy = false;
};

Usage usage_of(const Session& session) {
  Usage usage;
  for (const pid_t process : processes_in_session(session.id())) {
    const auto info = process_info(process);
    if (!info) continue;
    usage.cpu_seconds = std::max(usage.cpu_seconds, info->cpu_seconds);
    usage.memory_bytes += private_memory(process);
    for (const pid_t thread : threads_of(process)) {
      ++usage.threads;
      usage.busy = usage.busy || is_busy(process, thread);
    }
  }
  return usage;
}

std::uint64_t size_of(const fs::path& file) {
  std::error_code missing;
  const std::uint64_t size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

// Each thread records its stack and parks, so the wait is over once none is busy.
void ask_positions(const Session& session) {
  for (const pid_t process : processes_in_session(session.id())) {
    for (const pid_t thread : threads_of(process)) {
      syscall(SYS_tgkill, process, thread, position_signal);
    }
  }
  for (int waits = 0; waits < 20 && !session.wait_for(interval); ++waits) {
    if (!usage_of(session).busy) return;
  }
}

}  // namespace

Exit run_process(const Command& command, const fs::path& folder, const fs::path& log,
                 const Limits& limits) {
  const ProcessSlot slot;
  throw_if_interrupted();
  Session session(command, folder, log);
  double idle_seconds = 0;
  while (!session.wait_for(interval)) {
    throw_if_interrupted();
    const Usage usage = usage_of(session);
    if (!usage.busy) idle_seconds += std::chrono::duration<double>(interval).count();
    std::uint64_t printed = size_of(log);
    for (const fs::path& file : limits.printed_to) printed += size_of(file);

    std::optional<Ending> breach;
    if (idle_seconds > limits.idle_seconds) breach = Ending::idle;
    if (usage.cpu_seconds > limits.cpu_seconds) breach = Ending::out_of_time;
    if (printed > limits.printed_bytes) breach = Ending::printed_too_much;
    if (usage.memory_bytes > limits.memory_bytes) breach = Ending::out_of_memory;
    if (usage.threads > limits.threads) breach = Ending::too_many;
    if (breach) {
      if (limits.ask_position && breach != Ending::too_many) ask_positions(session);
      return {*breach};
    }
  }
  return session.exit();
}

}  // namespace parlabs
