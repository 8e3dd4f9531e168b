#include "process/system_calls.hpp"

#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "process/strings.hpp"

namespace parlabs {
namespace {

using Numbers = std::vector<std::uint32_t>;

#ifdef __x86_64__
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
constexpr std::uint32_t chmod_call = SYS_chmod;
#else
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
constexpr std::uint32_t chmod_call = SYS_fchmodat;
#endif
// Newer than the oldest supported system's headers, and the same on both architectures.
constexpr std::uint32_t io_uring_setup_call = 425;
constexpr std::uint32_t memfd_secret_call = 447;
constexpr std::uint32_t fchmodat2_call = 452;
constexpr std::uint32_t setxattrat_call = 463;

constexpr std::uint32_t fail_with(int error) {
  return SECCOMP_RET_ERRNO | error;
}

sock_filter load(std::uint32_t offset) {
  return {BPF_LD | BPF_W | BPF_ABS, 0, 0, offset};
}

sock_filter skip_if_equal(std::uint32_t value, std::uint8_t if_so, std::uint8_t if_not) {
  return {BPF_JMP | BPF_JEQ | BPF_K, if_so, if_not, value};
}

sock_filter answer(std::uint32_t verdict) {
  return {BPF_RET | BPF_K, 0, 0, verdict};
}

// Loads the call's number, and refuses the 32-bit interfaces, which number the calls differently.
Filter opening() {
  constexpr std::uint32_t first_x32_call = 0x4000'0000;
  return {load(offsetof(seccomp_data, arch)),
          skip_if_equal(architecture, 1, 0),
          answer(fail_with(ENOSYS)),
          load(offsetof(seccomp_data, nr)),
          {BPF_JMP | BPF_JGE | BPF_K, 0, 1, first_x32_call},
          answer(fail_with(ENOSYS))};
}

Filter answering(const Numbers& values, std::uint32_t verdict) {
  Filter rules;
  for (const std::uint32_t value : values)
    append(rules, {skip_if_equal(value, 0, 1), answer(verdict)});
  return rules;
}

Filter only_with_first_argument(std::uint32_t call, const Numbers& allowed, int error) {
  Filter rules = {load(offsetof(seccomp_data, args))};
  append(rules, answering(allowed, SECCOMP_RET_ALLOW));
  rules.push_back(answer(fail_with(error)));
  rules.insert(rules.begin(), skip_if_equal(call, 0, rules.size()));
  return rules;
}

}  // namespace

Filter sandbox_filter() {
  Filter filter = opening();
  append(filter, answering({SYS_setsid, SYS_shmget, SYS_msgget, SYS_semget, SYS_mq_open,
                            SYS_add_key, SYS_request_key, SYS_keyctl, SYS_memfd_create,
                            memfd_secret_call, io_uring_setup_call},
                           fail_with(EPERM)));
  append(filter,
         answering({SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, setxattrat_call},
                   fail_with(EOPNOTSUPP)));
  // These seem to succeed, since the linker and mpirun make them on files of their own.
  append(filter, answering({chmod_call, SYS_fchmod, SYS_fchmodat, fchmodat2_call}, fail_with(0)));
  append(filter, only_with_first_argument(SYS_socket, {AF_INET, AF_NETLINK}, EAFNOSUPPORT));
  append(filter, only_with_first_argument(SYS_prlimit64, {0}, EPERM));
  filter.push_back(answer(SECCOMP_RET_ALLOW));
  return filter;
}

Filter computation_filter() {
  Filter filter = opening();
  append(filter, answering({SYS_brk, SYS_mmap, SYS_mremap, SYS_mprotect, SYS_munmap, SYS_futex,
                            SYS_write, SYS_exit_group},
                           SECCOMP_RET_ALLOW));
  filter.push_back(answer(fail_with(EPERM)));
  return filter;
}

bool drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  const std::array<__user_cap_data_struct, 2> none{};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_capset, &header, none.data()) == 0;
}

bool install(const Filter& filter) {
  const sock_fprog program{static_cast<unsigned short>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace parlabs
