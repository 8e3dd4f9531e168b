// The functions of lab 22. They run on the host, and launch your kernels.
//
// Each computes the matrix product c = a b. Every pointer is to device memory, and a matrix is
// stored row after row. No side is longer than 10,000. c starts with rubbish in it.
#pragma once

// square.cu: all three are n by n, and n is 0 or a multiple of 32.
void multiply_square(const float* a, const float* b, float* c, int n);

// ragged.cu: a has m rows and k columns, b has k rows and n columns, and c has m rows and n
// columns. Any of m, k and n may be 0; a sum of no products is 0.
void multiply(const float* a, const float* b, float* c, int m, int k, int n);
