// The functions of lab 21. They run on the host, and launch your kernels.
//
// Every pointer is to device memory, and holds an int for each pixel, row after row from the top.
// width and height are from 0 to 10,000. A pixel's grey value is from 0 to 255, and means are
// rounded down. `out` starts with rubbish in it.
#pragma once

// blur.cu: each pixel of `out` is the mean of the 3 by 3 pixels of `in` around the same place.
// Those outside the image do not count, so a corner of a large image is the mean of 4.
void blur(const int* in, int* out, int width, int height);

constexpr int rightwards = 0;
constexpr int downwards = 1;
constexpr int leftwards = 2;
constexpr int upwards = 3;

// smear.cu: each pixel of `out` is the mean of `length` pixels of `in`: the one at the same place,
// and those that follow it in that place's direction, which is one of the four above. Past the
// edge, the last pixel is repeated. length is from 1 to 1,000.
void smear(const int* in, const int* directions, int* out, int width, int height, int length);
