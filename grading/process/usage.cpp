#include "process/usage.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace parlabs {

namespace fs = std::filesystem;

Family::Family(pid_t leader)
    : leader_(leader), started_(process_info(leader).value_or(ProcessInfo{}).started) {}

std::vector<ProcessInfo> Family::members() {
  std::vector<ProcessInfo> others;
  std::set<pid_t> elders;
  for (const pid_t id : all_processes()) {
    const bool known = elders_.contains(id) || getsid(id) <= 0;
    const auto info = known ? std::nullopt : process_info(id);
    if (known || (info && info->started < started_)) {
      elders.insert(id);
    } else if (info) {
      others.push_back(*info);
    }
  }
  elders_ = std::move(elders);

  // The leader adopts orphans, so the chain of parents leads to it for as long as it lives.
  std::vector<ProcessInfo> members;
  std::set<pid_t> ids;
  const auto joins = [&](const ProcessInfo& info) {
    if (info.session != leader_ && !ids.contains(info.parent)) return false;
    ids.insert(info.id);
    members.push_back(info);
    return true;
  };
  while (std::erase_if(others, joins) > 0) continue;
  return members;
}

Usage Family::look(std::uint64_t mapped_files) {
  Usage usage;
  double cpu_seconds = 0;
  for (const ProcessInfo& member : members()) {
    cpu_seconds += member.cpu_seconds;
    const Memory memory = memory_of(member.id);
    usage.memory_bytes += memory.own + memory.shared - std::min(memory.shared, mapped_files);
    for (const pid_t thread : threads_of(member.id)) {
      ++usage.threads;
      usage.busy = usage.busy || is_busy(member.id, thread);
    }
  }
  // The sum falls when a process ends that nobody waits for. What it had used stays counted.
  usage.cpu_seconds = std::max(cpu_seconds - std::exchange(cpu_seconds_, cpu_seconds), 0.0);
  return usage;
}

std::uint64_t disk_use(const std::vector<fs::path>& paths) {
  constexpr std::uint64_t endless = 1ULL << 60;
  constexpr std::uint64_t block = 512;
  constexpr std::size_t most_files = 4096;
  std::uint64_t bytes = 0;
  std::vector<fs::path> found = paths;
  for (std::size_t index = 0; index < found.size(); ++index) {
    struct stat status {};
    if (lstat(found[index].c_str(), &status) != 0) {
      if (errno == ENOENT || errno == ENOTDIR) continue;
      return endless;
    }
    bytes += status.st_blocks * block;
    if (!S_ISDIR(status.st_mode)) continue;
    std::error_code error;
    for (fs::directory_iterator entry(found[index], error); entry != fs::directory_iterator();
         entry.increment(error)) {
      found.push_back(entry->path());
      if (found.size() > most_files) return endless;
    }
    if (error == std::errc::permission_denied) return endless;
  }
  return bytes;
}

bool is_in_memory(const fs::path& folder) {
  struct statfs system {};
  return statfs(folder.c_str(), &system) == 0 && system.f_type == TMPFS_MAGIC;
}

}  // namespace parlabs
