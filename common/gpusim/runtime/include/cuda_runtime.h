// What nvcc includes in every .cu file, for clang on a machine without the toolkit. A .cpp file
// that includes it gets the host's calls.
#pragma once

#ifdef __CUDA__
#define __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#endif
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef __CUDA__
#include "device_runtime.h"
#endif

#include "runtime_overloads.h"
