// The product of the ranks' matrices in rank order, by MPI_Reduce with an operator of our own.
#include "ordered.hpp"

namespace {

// MPI passes the operands of the lower ranks in `in`, and wants the result in `in_out`.
void multiply_matrices(void* in, void* in_out, int* count, MPI_Datatype* /*type*/) {
  const auto* left = static_cast<const Matrix*>(in);
  auto* right = static_cast<Matrix*>(in_out);
  for (int i = 0; i < *count; ++i) right[i] = left[i] * right[i];
}

}  // namespace

std::vector<Matrix> ordered_product(const std::vector<Matrix>& mine, int root, MPI_Comm comm) {
  // MPI may cut a buffer between any two elements, so one element must be one whole matrix.
  MPI_Datatype matrix_type;
  MPI_Type_contiguous(4, MPI_UNSIGNED, &matrix_type);
  MPI_Type_commit(&matrix_type);

  MPI_Op product;
  MPI_Op_create(multiply_matrices, /*commute=*/0, &product);

  std::vector<Matrix> result(mine.size());
  MPI_Reduce(mine.data(), result.data(), mine.size(), matrix_type, product, root, comm);

  MPI_Op_free(&product);
  MPI_Type_free(&matrix_type);
  return result;
}
