// What lab 02 asks for.
#include "checks/cases.hpp"
#include "checks/default_team.hpp"
#include "matvec.hpp"

namespace parlabs {
namespace {

struct Shape {
  int rows;
  int columns;
  int workers;
};

// Small ones first; then rows that nothing divides, fewer rows than workers, and none at all.
constexpr Shape shapes[] = {{1, 1, 1}, {2, 3, 1}, {2, 2, 2}, {4, 3, 2}, {3, 2, 2},   {5, 3, 3},
                            {2, 4, 3}, {1, 5, 4}, {0, 3, 2}, {7, 1, 5}, {13, 17, 8}, {67, 29, 7}};

// Only one partition is contiguous, whole, and as even as can be with the larger blocks first.
Case partition(int n, int p) {
  const auto expect = [=](const Outcome& outcome) {
    const auto blocks = outcome.result<std::vector<Block>>();
    std::vector<int> counts;
    long long covered = 0;
    for (int worker = 0; worker < p; ++worker) {
      const Block block = blocks[worker];
      if (block.count != 0)
        expect_equal(text("the begin of worker ", worker), block.begin, covered);
      covered += block.count;
      counts.push_back(block.count);
    }
    const std::string shown = "\nThe counts are " + listed(counts) + ".";
    if (covered != n)
      wrong(text("the blocks hold ", count_of(covered, "item"), ", not ", n, shown));
    for (int worker = 1; worker < p; ++worker) {
      if (counts[0] > counts[worker] + 1LL || counts[0] + 1LL < counts[worker])
        wrong("two blocks differ by more than one item" + shown);
      if (counts[worker] > counts[worker - 1]) wrong("the larger blocks must come first" + shown);
    }
  };
  return {.label = text("n = ", n, ", p = ", p),
          .function = "all_blocks",
          .arguments = {n, p},
          .expect = expect};
}

struct Product {
  Product(Random& random, Shape shape)
      : a(random.reals(shape.rows * shape.columns, -1, 1)), x(random.reals(shape.columns, -1, 1)) {
    for (int row = 0; row < shape.rows; ++row) {
      y.push_back(sum_of_products(&a[row * shape.columns], x.data(), shape.columns));
    }
  }
  Doubles a;
  Doubles x;
  std::vector<Near> y;
};

Case call(const std::string& function, Shape shape, const std::string& worker) {
  const std::string label = text(function, ", ", count_of(shape.rows, "row"), " of ", shape.columns,
                                 ", ", count_of(shape.workers, worker));
  return {.label = label, .function = function, .workers = shape.workers};
}

Case on_threads(Random& random, Shape shape) {
  const Product product(random, shape);
  Case test = call("multiply", shape, "thread");
  test.arguments = {product.a,     product.x,     shape.rows,
                    shape.columns, shape.workers, output<double>(shape.rows)};
  test.expect = [y = product.y](const Outcome& got) { expect_near("y", got.result<Doubles>(), y); };
  return test;
}

Case scatter(Random& random, Shape shape) {
  const Doubles a = Product(random, shape).a;
  Case test = call("scatter_rows", shape, "rank");
  test.arguments_by_rank.resize(shape.workers, {Doubles(), shape.rows, shape.columns});
  test.arguments_by_rank[0][0] = a;
  test.expect = [blocks = distribute(a, shape.rows, shape.workers)](const Outcome& got) {
    for (int rank = 0; rank < std::ssize(blocks); ++rank) {
      expect_near(text("the block of rank ", rank), got.result<Doubles>(0, rank),
                  unrounded(blocks[rank]));
    }
  };
  return test;
}

Case on_ranks(Random& random, Shape shape) {
  const Product product(random, shape);
  Case test = call("multiply_rows", shape, "rank");
  for (const Doubles& block : distribute(product.a, shape.rows, shape.workers)) {
    test.arguments_by_rank.push_back(
        {block, product.x, shape.rows, shape.columns, output<double>(shape.rows)});
  }
  test.expect = [y = product.y, shape](const Outcome& got) {
    for (int rank = 0; rank < shape.workers; ++rank) {
      expect_near(text("y on rank ", rank), got.result<Doubles>(0, rank), y);
    }
  };
  return test;
}

// Enough rows for a schedule in chunks, each long enough to hide a lock or a print of its own.
void time_product(Spec& spec, Case (*product)(Random&, Shape)) {
  constexpr int rows = 509;
  constexpr int columns = 2039;
  spec.speedup(product(spec.random, {rows, columns, 1}),
               product(spec.random, {rows, columns, spec.team}),
               {.plain_steps = rows * columns, .input_bytes = rows * columns * sizeof(double)});
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["partition"] = [](Spec& spec) {
    for (const int n : {1, 2, 3, 4, 5, 6, 7, 8, 0}) {
      for (int p = 1; p <= 5; ++p) spec.check(partition(n, p));
    }
    for (const int p : {7, 12, 64}) spec.check(partition(spec.random.integer(100, 100'000), p));
  };
  parts["threads"] = [](Spec& spec) {
    for (const Shape shape : shapes) {
      // OpenMP forbids reduction(+ : y[:0]), and a right answer may reduce into y.
      if (shape.rows > 0) spec.check(on_threads(spec.random, shape));
    }
    try_with_other_default_teams(spec, on_threads(spec.random, {7, 2, 3}));
    time_product(spec, on_threads);
  };
  parts["ranks"] = [](Spec& spec) {
    for (const Shape shape : shapes) spec.check(scatter(spec.random, shape));
    for (const Shape shape : shapes) spec.check(on_ranks(spec.random, shape));
    time_product(spec, on_ranks);
    constexpr Shape wide{131, 64, 64};
    const Timed scattered = spec.time(scatter(spec.random, wide));
    spec.measure("copies", scattered.total("bytes") / (wide.rows * wide.columns * sizeof(double)));
  };
}
