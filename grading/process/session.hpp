// A command and all that it starts, as one session that ends together.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <future>

#include "process/process.hpp"

namespace parlabs {

class Session {
 public:
  Session(const Command& command, const fs::path& folder, const fs::path& log);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();  // kills what is left, also what has moved to a session of its own

  pid_t id() const { return leader_; }

  // Whether the command itself has ended, after waiting at most this long.
  bool wait_for(std::chrono::milliseconds duration) const;

  // How it ended; once only.
  Exit exit() { return exit_.get(); }

 private:
  pid_t leader_ = 0;
  std::future<Exit> exit_;
};

}  // namespace parlabs
