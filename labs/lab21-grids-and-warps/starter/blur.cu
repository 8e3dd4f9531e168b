// Part 1. Goal: blur an image of any size, with a thread for each pixel, in a grid of two
// dimensions. image.hpp says what happens at the edges.
#include "image.hpp"

__global__ void blur_kernel(const int* in, int* out, int width, int height) {
  // TODO: find this thread's x and y. If that is a pixel, store the mean of the pixels around it.
}

void blur(const int* in, int* out, int width, int height) {
  // TODO: choose a block, and launch a grid that covers the image. The image may be empty.
}
