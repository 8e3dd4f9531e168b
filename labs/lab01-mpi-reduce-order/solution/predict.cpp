// What a table of MPI_Reduce calls leaves in each rank's variables.
#include "predict.hpp"

#include <algorithm>

namespace {

int combine(Operator op, int left, int right) {
  if (op == Operator::sum) return left + right;
  return op == Operator::min ? std::min(left, right) : std::max(left, right);
}

}  // namespace

Memory predict(const CallTable& calls, Memory memory) {
  // The k-th calls of all ranks form one reduction, whatever variables they name.
  for (std::size_t k = 0; k < calls[0].size(); ++k) {
    const ReduceCall& first = calls[0][k];
    int result = memory[0][first.send];
    for (std::size_t rank = 1; rank < calls.size(); ++rank) {
      result = combine(first.op, result, memory[rank][calls[rank][k].send]);
    }
    // Only the root receives, and into the variable that its own call names.
    memory[first.root][calls[first.root][k].receive] = result;
  }
  return memory;
}
