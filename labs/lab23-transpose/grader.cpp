// What lab 23 asks for.
#include <algorithm>

#include "checks/cases.hpp"

namespace parlabs {
namespace {

struct Shape {
  int rows;
  int columns;
};

// Small ones first; then around a tile, many tiles with ragged edges, thin ones, and empty ones.
constexpr Shape shapes[] = {{1, 1},    {2, 2},    {2, 3},    {3, 2},   {1, 5},    {5, 1},
                            {32, 32},  {31, 33},  {33, 31},  {64, 32}, {37, 101}, {130, 67},
                            {68, 140}, {3, 1100}, {1100, 3}, {0, 7},   {7, 0},    {0, 0}};

Case transposition(Random& random, Shape shape) {
  const int n = shape.rows * shape.columns;
  // Small matrices get short numbers, which are easy to follow in the feedback.
  const Floats in = random.halves(n, n < 10 ? 99 : 9999);
  const auto expect = [in, shape](const Outcome& got) {
    Floats expected;
    for (int column = 0; column < shape.columns; ++column) {
      for (int i = column; i < std::ssize(in); i += shape.columns) expected.push_back(in[i]);
    }
    expect_equal("out", got.result<Floats>(), expected, shape.rows);
  };
  return {.label = text("rows = ", shape.rows, ", columns = ", shape.columns),
          .function = "transpose",
          .arguments = {in, output<float>(n), shape.rows, shape.columns},
          .expect = expect};
}

void specify_transpose(Spec& spec) {
  for (const Shape shape : shapes) spec.check(transposition(spec.random, shape));

  // Every usual tile divides these sizes, and every row starts a sector.
  constexpr Shape large{512, 384};
  constexpr double n = large.rows * large.columns;
  const Timed run = spec.time(transposition(spec.random, large));
  spec.measure("loads", run.total("global_load_sectors") / (n / 32));
  spec.measure("stores", run.total("global_store_sectors") / (n / 32));
  spec.measure("wavefronts", run.total("shared_wavefronts") / (n / 32));
  spec.measure("conflicts", Cost([run] {
                 const double conflicts = run->total("bank_conflicts");
                 return 1 + conflicts / std::max(run->total("shared_wavefronts") - conflicts, 1.0);
               }));
  spec.measure("block", run.total("busiest_block_words") / (2 * n));
  // What no kernel has stored was moved by a copy, even if that never left the device.
  spec.measure("host", Cost([run] {
                 const double stored = run->total("global_store_sectors") * 32;
                 const double bytes = n * sizeof(float);
                 return std::max(run->total("bytes_to_host"), bytes - stored) / bytes;
               }));
  spec.time_on_gpu([](Random& random) { return transposition(random, {4096, 4096}); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["tiled"] = parlabs::specify_transpose;
  parts["padded"] = parlabs::specify_transpose;
}
