// The function of part 3 of lab 24. It runs on the host, and launches the kernel of scores.cuh.
#pragma once

// x is a matrix of `rows` >= 0 rows of `width` >= 1 ints, stored row after row. Each of them is an
// index into `table`, which has `entries` ints. scores[r] becomes the sum of the table's entries
// that row r names. Every pointer is to device memory.
//
// The sizes are such that a block of 32 threads can always be launched.
void all_scores(const int* x, const int* table, int* scores, int rows, int width, int entries);
