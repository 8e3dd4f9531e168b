// The matrix product of cuBLAS, which a minimal toolkit lacks.
#include "gpusim/bench/libraries.hpp"

#ifdef HAS_CUBLAS
#include <cublas_v2.h>

#include <memory>
#include <stdexcept>

parlabs::gpusim::Task parlabs::gpusim::product_with_cublas(const float* a, const float* b, float* c,
                                                           int n) {
  cublasHandle_t handle = nullptr;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) throw std::runtime_error("cuBLAS failed");
  return [=, owned = std::shared_ptr<cublasContext>(handle, cublasDestroy)] {
    const float one = 1;
    const float zero = 0;
    // cuBLAS stores by columns, so it sees each matrix transposed, and the factors change places.
    cublasSgemm(owned.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n);
  };
}
#else
parlabs::gpusim::Task parlabs::gpusim::product_with_cublas(const float* /*a*/, const float* /*b*/,
                                                           float* /*c*/, int /*n*/) {
  return {};
}
#endif
