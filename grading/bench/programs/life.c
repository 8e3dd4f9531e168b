// OpenMP: 20 generations of Conway's Life on a square board.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 3;
  char* now = calloc(n, n);
  char* next = calloc(n, n);
  for (int i = 0; i < n * n; ++i) now[i] = rand() % 3 == 0;
  int living = 0;
  for (int generation = 0; generation < 20; ++generation) {
    living = 0;
#pragma omp parallel for reduction(+ : living)
    for (int y = 1; y < n - 1; ++y) {
      for (int x = 1; x < n - 1; ++x) {
        int near = 0;
        for (int k = 0; k < 9; ++k) near += now[(y + k / 3 - 1) * n + x + k % 3 - 1];
        living += next[y * n + x] = near == 3 || (near == 4 && now[y * n + x]);
      }
    }
    char* old = now;
    now = next;
    next = old;
  }
  printf("%d\n", living);
  free(now);
  free(next);
}
