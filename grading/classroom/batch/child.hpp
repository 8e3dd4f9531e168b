// A process of our own, such as a worker. Unlike a student's code it runs under no limits.
#pragma once

#include <sys/types.h>

#include <optional>

#include "classroom/batch/names.hpp"
#include "process/files.hpp"

namespace parlabs::batch {

// It is asked to end when this object goes, and also when this thread is killed.
class Child {
 public:
  // Both outputs go to `log`, if there is one.
  explicit Child(const Words& words, const fs::path& log = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t id() const { return id_; }

  // As a shell has it, and empty while it runs.
  std::optional<int> status();

  int wait();

 private:
  void reap(int options);

  pid_t id_;
  std::optional<int> status_;
};

}  // namespace parlabs::batch
