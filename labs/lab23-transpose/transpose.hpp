// The function of lab 23. It runs on the host, and launches your kernel.
#pragma once

// `in` is a matrix of `rows` x `columns`, and `out` one of `columns` x `rows`. Both lie in device
// memory, row after row. Afterwards, element [c][r] of `out` equals element [r][c] of `in`.
//
// Each size is from 0 to 32,768. The matrices do not overlap, and `out` starts with rubbish in it.
void transpose(const float* in, float* out, int rows, int columns);
