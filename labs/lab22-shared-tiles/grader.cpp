// What lab 22 asks for.
#include <algorithm>

#include "checks/cases.hpp"

namespace parlabs {
namespace {

struct Shape {
  int m;
  int k;
  int n;
};

// Small ones first: under a tile, whole tiles, one ragged side at a time, all three, and empty.
constexpr Shape shapes[] = {{1, 1, 1},    {2, 2, 2},    {2, 3, 4},    {3, 2, 1},    {16, 16, 16},
                            {32, 64, 32}, {35, 32, 32}, {32, 35, 32}, {32, 32, 35}, {15, 17, 33},
                            {67, 5, 19},  {19, 70, 67}, {1, 200, 1},  {1100, 1, 2}, {2, 1, 1100},
                            {3, 0, 2},    {0, 3, 2},    {2, 3, 0}};

// A row of c is a mixture of the rows of b.
Floats row_of_product(const float* weights, const Floats& b, Shape shape) {
  Floats row(shape.n);
  const float* next = b.data();
  for (int i = 0; i < shape.k; ++i) {
    for (float& sum : row) sum += weights[i] * *next++;
  }
  return row;
}

// No value is 0, so a product that is dropped or counted twice always shows. Nothing rounds.
// A large product is checked in one row out of `every`, since the judge has no GPU to help it.
Case any_shape(Random& random, Shape shape, int every = 1) {
  const auto [m, k, n] = shape;
  const Floats a = random.halves(m * k, 5);
  const Floats b = random.halves(k * n, 5);
  const auto expect = [a, b, shape, every](const Outcome& got) {
    const auto c = got.result<Floats>();
    Floats expected = c;
    expected.resize(shape.m * shape.n);
    for (int row = shape.m - 1; row >= 0; row -= every) {
      std::ranges::copy(row_of_product(a.data() + row * shape.k, b, shape),
                        expected.begin() + row * shape.n);
    }
    expect_equal("c", c, expected, shape.n);
  };
  return {.label = text("m = ", m, ", k = ", k, ", n = ", n),
          .function = "multiply",
          .arguments = {a, b, output<float>(m * n), m, k, n},
          .expect = expect};
}

Case square(Random& random, int n, int every = 1) {
  Case product = any_shape(random, {n, n, n}, every);
  product.label = text("n = ", n);
  product.function = "multiply_square";
  product.arguments.resize(4);
  return product;
}

void measure(Spec& spec, const Timed& run, Shape shape) {
  const double elements = shape.m * shape.n;
  const double products = elements * shape.k;
  spec.measure("sectors", run.total("global_load_sectors") / (products / 1000));
  spec.measure("shared", run.total("shared_words") / products);
  spec.measure("busiest", run.largest("busiest_thread_words"));
  spec.measure("host", run.total("bytes_to_device") / sizeof(float) / elements);
}

void specify_square(Spec& spec) {
  for (const int n : {32, 64, 96, 0}) spec.check(square(spec.random, n));
  constexpr int n = 128;
  measure(spec, spec.time(square(spec.random, n)), {n, n, n});
  spec.time_on_gpu([](Random& random) { return square(random, 1024, 37); });
}

void specify_ragged(Spec& spec) {
  for (const Shape shape : shapes) spec.check(any_shape(spec.random, shape));
  // No tile of 16 divides a side. The rows still start on sectors, so that small tiles pass too.
  constexpr Shape shape = {157, 152, 184};
  measure(spec, spec.time(any_shape(spec.random, shape)), shape);
  spec.time_on_gpu([](Random& random) { return any_shape(random, {1001, 1003, 1007}, 37); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["square"] = parlabs::specify_square;
  parts["ragged"] = parlabs::specify_ragged;
}
