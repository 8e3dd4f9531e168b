// What NVIDIA's libraries offer for the labs' tasks, on arrays in device memory.
#pragma once

#include <functional>

namespace parlabs::gpusim {

// Starts the task on the default stream. Whatever it needs is allocated beforehand.
using Task = std::function<void()>;

Task sum_with_cub(const int* x, int* total, int n);
Task scan_with_cub(const int* x, int* sums, int n);
Task histogram_with_cub(const unsigned char* pixels, int* counts, int n);

// Of n by n matrices, stored by rows. Empty if the toolkit has no cuBLAS.
Task product_with_cublas(const float* a, const float* b, float* c, int n);

}  // namespace parlabs::gpusim
