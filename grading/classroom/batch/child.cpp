#include "classroom/batch/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "process/child.hpp"
#include "process/fault.hpp"

namespace parlabs::batch {

Child::Child(const Words& words, const fs::path& log) {
  const std::vector<char*> pointers = pointers_to(words);
  const pid_t parent = getpid();
  // Until the exec, our own handler would swallow the signal that is meant to end the child.
  const auto handler = std::signal(SIGTERM, SIG_DFL);
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (!log.empty()) {
      const int output = ::open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
      dup2(output, STDOUT_FILENO);
      dup2(output, STDERR_FILENO);
    }
    if (getppid() == parent) execvp(pointers.front(), pointers.data());
    std::perror(pointers.front());
    _exit(127);
  }
  std::signal(SIGTERM, handler);
  if (id_ < 0) throw Fault("cannot start " + words.front());
}

Child::~Child() {
  if (!status_) kill(id_, SIGTERM);
  wait();
}

void Child::reap(int options) {
  int code = 0;
  if (status_ || waitpid(id_, &code, options) == 0) return;
  status_ = WIFSIGNALED(code) ? 128 + WTERMSIG(code) : WEXITSTATUS(code);
}

std::optional<int> Child::status() {
  reap(WNOHANG);
  return status_;
}

int Child::wait() {
  reap(0);
  return *status_;
}

}  // namespace parlabs::batch
