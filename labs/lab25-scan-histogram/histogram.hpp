// The function of part 3 of lab 25. It runs on the host, and launches your kernels.
#pragma once

constexpr int bins = 256;

// counts[b] becomes the number of the n >= 0 pixels that have the value b, for each of the bins.
// Both pointers are to device memory, and `counts` starts with rubbish in it.
void histogram(const unsigned char* pixels, int* counts, int n);
