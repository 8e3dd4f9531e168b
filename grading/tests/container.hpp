// The restrictions of an autograder's container, for tests that are not run in one.
#pragma once

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <future>
#include <stdexcept>

#include "process/system_calls.hpp"

namespace parlabs::testing {

// Returns work(), from a thread whose commands get no namespace, no Landlock and no personality().
template <class Work>
auto as_in_a_container(Work work) {
  const auto restricted = [&work] {
    constexpr unsigned clone3_call = 435;
    constexpr unsigned landlock_call = 444;
    Filter filter = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
    const auto refuse = [&filter](unsigned call, unsigned error) {
      filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
      filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error));
    };
    refuse(SYS_personality, EPERM);
    refuse(SYS_unshare, EPERM);
    refuse(clone3_call, ENOSYS);
    refuse(landlock_call, ENOSYS);
    filter.insert(filter.end(),
                  {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 3),
                   BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
                   BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWUSER | CLONE_NEWNS, 0, 1),
                   BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                   BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)});
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !install(filter)) {
      throw std::runtime_error("this machine has no seccomp");
    }
    return work();
  };
  return std::async(std::launch::async, restricted).get();
}

}  // namespace parlabs::testing
