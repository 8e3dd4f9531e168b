// The functions of lab 05. They run on the host, and launch your kernels.
//
// Every pointer is to device memory. x has n >= 0 elements, and no sum of them overflows an int.
// The outputs start with rubbish in them.
#pragma once

constexpr int block_size = 256;

// strided.cu and sequential.cu: sums[b] is the sum of the block_size elements that start at
// x[b * block_size], or of those that are left. sums has n / block_size elements, rounded up.
void block_sums(const int* x, int* sums, int n);

// shuffle.cu: *total is the sum of all of x.
void total_sum(const int* x, int* total, int n);
