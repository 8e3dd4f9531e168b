// One thread: sorts random words, and counts the different ones.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void* one, const void* other) {
  return strcmp(one, other);
}

int main(int argc, char** argv) {
  const int count = argc > 1 ? atoi(argv[1]) : 1;
  char(*words)[8] = calloc(count, 8);
  for (int i = 0; i < count; ++i)
    for (int letter = 0; letter < 5; ++letter) words[i][letter] = 'a' + rand() % 26;
  qsort(words, count, 8, compare);
  int different = 1;
  for (int i = 1; i < count; ++i) different += strcmp(words[i - 1], words[i]) != 0;
  printf("%d\n", different);
  free(words);
}
