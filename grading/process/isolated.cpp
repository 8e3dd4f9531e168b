#include "process/isolated.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>

#include "process/child.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/system_calls.hpp"

namespace parlabs {
namespace {

constexpr rlim_t most_cpu_seconds = 2;
constexpr rlim_t most_memory = 128 << 20;  // on top of the judge's
constexpr std::size_t longest_answer = 16 << 20;

[[noreturn]] void serve(const std::function<std::string()>& compute, int output) noexcept {
  dup2(output, STDOUT_FILENO);
  close(STDIN_FILENO);
  close_descriptors_from(STDERR_FILENO);
  const rlim_t pages = std::strtoull(read_file("/proc/self/statm").c_str(), nullptr, 10);
  lower_limit(RLIMIT_AS, pages * sysconf(_SC_PAGESIZE) + most_memory);
  lower_limit(RLIMIT_CPU, most_cpu_seconds);
  lower_limit(RLIMIT_CORE, 0);
  if (drop_privileges()) install(computation_filter());  // emulators have no filters
  try {
    const std::string answer = compute();
    const bool sent = answer.size() <= longest_answer &&
                      write(STDOUT_FILENO, answer.data(), answer.size()) == std::ssize(answer);
    _exit(sent ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

}  // namespace

std::optional<std::string> isolated(const std::function<std::string()>& compute) {
  std::array<int, 2> ends{};
  pid_t child = -1;
  {
    const std::lock_guard lock(fork_mutex());
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Fault("too many open files");
    child = fork();
    if (child == 0) serve(compute, ends[1]);
    close(ends[1]);
  }
  std::string answer;
  std::array<char, 1 << 16> chunk;
  for (ssize_t size = 0;
       answer.size() <= longest_answer && (size = read(ends[0], chunk.data(), chunk.size())) > 0;) {
    answer.append(chunk.data(), size);
  }
  close(ends[0]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw Fault("cannot start a process");
  return status == 0 ? std::optional(answer) : std::nullopt;
}

}  // namespace parlabs
