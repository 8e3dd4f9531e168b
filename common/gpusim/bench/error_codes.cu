// Holds the real CUDA runtime to the error codes that the simulator's tests take from it.
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gpusim/tests/kernels/error_codes.cu"  // NOLINT(bugprone-suspicious-include)

int main() {
  int agreeing = 0;
  int all = 0;
  for (const Call& call : calls) {
    // A process for each, since some errors last until it ends.
    fflush(stdout);
    if (fork() == 0) exit(returns(call, call.on_gpu) ? 0 : 1);
    int status = 0;
    wait(&status);
    if (WIFSIGNALED(status)) printf("signal %d: %s\n", WTERMSIG(status), call.text);
    agreeing += status == 0 ? 1 : 0;
    ++all;
  }
  printf("%d of %d calls return the listed code\n", agreeing, all);
  return agreeing == all ? 0 : 1;
}
