// threadIdx, blockIdx, blockDim, gridDim and warpSize, from clang's own header.
#pragma once

#include <__clang_cuda_builtin_vars.h>

#include "vector_types.h"

#define PARLABS_CONVERSIONS(Variable)                  \
  __device__ inline Variable::operator dim3() const {  \
    return {x, y, z};                                  \
  }                                                    \
  __device__ inline Variable::operator uint3() const { \
    return {x, y, z};                                  \
  }

PARLABS_CONVERSIONS(__cuda_builtin_threadIdx_t)
PARLABS_CONVERSIONS(__cuda_builtin_blockIdx_t)
PARLABS_CONVERSIONS(__cuda_builtin_blockDim_t)
PARLABS_CONVERSIONS(__cuda_builtin_gridDim_t)
#undef PARLABS_CONVERSIONS
