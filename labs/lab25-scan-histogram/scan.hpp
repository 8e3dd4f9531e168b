// The functions of parts 1 and 2 of lab 25. They run on the host, and launch your kernels.
//
// Both pointers are to device memory, to n >= 0 ints each. No sum of elements of x overflows.
// `sums` starts with rubbish in it.
#pragma once

constexpr int tile_size = 256;
constexpr int longest_scan = 100'000;

// tiles.cu: the inclusive scan of each tile by itself. sums[i] is the sum of the elements of x from
// the start of i's tile, which is a multiple of tile_size, up to and including x[i].
void scan_tiles(const int* x, int* sums, int n);

// scan.cu: the inclusive scan of all of x, so sums[i] = x[0] + ... + x[i].
// n is at most longest_scan. Here the size of a tile is yours to choose.
void scan(const int* x, int* sums, int n);
