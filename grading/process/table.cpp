#include "process/table.hpp"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <string>

#include "process/files.hpp"

namespace parlabs {
namespace {

std::string folder_of(pid_t id) {
  return "/proc/" + std::to_string(id);
}

std::vector<pid_t> numbers_in(const std::string& folder) {
  std::vector<pid_t> numbers;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return numbers;
  while (const dirent* entry = readdir(listing)) {
    if (const pid_t id = std::atoi(entry->d_name); id > 0) numbers.push_back(id);
  }
  closedir(listing);
  return numbers;
}

// The fields of proc_pid_stat(5) from the state on. The name before them may hold anything.
std::string fields_after_name(const std::string& folder) {
  const std::string stat = read_file(folder + "/stat");
  const std::size_t name_end = stat.rfind(") ");
  return name_end == std::string::npos ? "" : stat.substr(name_end + 2);
}

std::uint64_t number_after(std::string_view label, const std::string& text) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoull(&text[at + label.size()], nullptr, 10);
}

}  // namespace

std::optional<ProcessInfo> process_info(pid_t id) {
  std::istringstream fields(fields_after_name(folder_of(id)));
  const auto skip = [&fields](int count) {
    for (std::string field; count > 0; --count) fields >> field;
  };
  ProcessInfo info{.id = id};
  fields >> info.state >> info.parent;
  skip(1);
  fields >> info.session;
  skip(7);
  for (int clock = 0; clock < 4; ++clock) {
    double ticks = 0;
    fields >> ticks;
    info.cpu_seconds += ticks / sysconf(_SC_CLK_TCK);
  }
  skip(4);
  if (!(fields >> info.started)) return std::nullopt;
  return info;
}

std::vector<pid_t> all_processes() {
  return numbers_in("/proc");
}

std::vector<pid_t> threads_of(pid_t process) {
  return numbers_in(folder_of(process) + "/task");
}

bool is_busy(pid_t process, pid_t thread) {
  const std::string fields =
      fields_after_name(folder_of(process) + "/task/" + std::to_string(thread));
  return fields.starts_with('R') || fields.starts_with('D');
}

Memory memory_of(pid_t process) {
  // Each thread gives the same figures, but one that has ended gives none.
  const std::vector<pid_t> threads = threads_of(process);
  if (threads.empty()) return {};
  const std::string status = read_file(folder_of(threads.back()) + "/status");
  return {number_after("\nRssAnon:", status) << 10, number_after("\nRssShmem:", status) << 10};
}

std::uint64_t out_of_memory_kills() {
  return number_after("\noom_kill ", read_file("/proc/vmstat"));
}

}  // namespace parlabs
