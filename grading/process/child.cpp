#include "process/child.hpp"

#include <unistd.h>

#include <algorithm>

namespace parlabs {

std::mutex& fork_mutex() {
  static std::mutex mutex;
  return mutex;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void lower_limit(decltype(RLIMIT_CORE) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void close_descriptors_from(int first) {
  constexpr long close_range_call = 436;  // Linux 5.9
  constexpr int more_than_the_judge_opens = 1024;
  if (syscall(close_range_call, first, ~0U, 0) == 0) return;
  for (int descriptor = first; descriptor < more_than_the_judge_opens; ++descriptor)
    close(descriptor);
}

}  // namespace parlabs
