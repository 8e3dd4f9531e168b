// Exposes lab 01's functions to the judge.
#include "driver/calls.hpp"
#include "predict.hpp"

#if defined(PART_REPAIR) || defined(PART_ORDERED)
#include "mpiwatch/driver.hpp"
#include "ordered.hpp"
#include "repair.hpp"
#endif

void parlabs::expose_functions() {
#ifdef PART_PREDICT
  // The tables travel flat, one rank after another.
  expose("predict",
         [](int ranks, const std::vector<ReduceCall>& calls, const std::vector<int>& values) {
           const auto row = [ranks](const auto& flat, int rank) {
             const int length = flat.size() / ranks;
             return std::vector(flat.begin() + rank * length, flat.begin() + (rank + 1) * length);
           };
           CallTable table;
           Memory memory;
           for (int rank = 0; rank < ranks; ++rank) {
             table.push_back(row(calls, rank));
             memory.push_back(row(values, rank));
           }
           std::vector<int> after;
           for (const auto& variables : predict(table, memory)) {
             after.insert(after.end(), variables.begin(), variables.end());
           }
           return after;
         });
#endif
#ifdef PART_REPAIR
  expose("sum_both", sum_both);
#endif
#ifdef PART_ORDERED
  expose("ordered_product", ordered_product);
#endif
}
