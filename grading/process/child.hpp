// What each child of the judge needs between fork and its own work.
#pragma once

#include <sys/resource.h>

#include <mutex>
#include <string>
#include <vector>

namespace parlabs {

// Held to fork, and to write a program's file: a child that was forked meanwhile would have that
// file open for writing, and then nobody could run it.
std::mutex& fork_mutex();

// As exec takes them. Call it before the fork, since it allocates.
std::vector<char*> pointers_to(const std::vector<std::string>& words);

// For good: the child cannot raise it again.
void lower_limit(decltype(RLIMIT_CORE) resource, rlim_t value);

// Another thread may have had the key or a result open at the fork.
void close_descriptors_from(int first);

}  // namespace parlabs
