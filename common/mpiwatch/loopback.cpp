// Preloaded into mpirun, which otherwise listens for other machines on every address: no setting
// of Open MPI 4.1 or 5.0 changes that.
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

extern "C" int socket(int family, int type, int protocol) noexcept {
  if (family != AF_INET6) return syscall(SYS_socket, family, type, protocol);
  errno = EAFNOSUPPORT;
  return -1;
}

extern "C" int bind(int descriptor, const sockaddr* address, socklen_t size) noexcept {
  if (address->sa_family != AF_INET) return syscall(SYS_bind, descriptor, address, size);
  sockaddr_in local = *reinterpret_cast<const sockaddr_in*>(address);
  if (local.sin_addr.s_addr == htonl(INADDR_ANY)) local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return syscall(SYS_bind, descriptor, &local, sizeof(local));
}
