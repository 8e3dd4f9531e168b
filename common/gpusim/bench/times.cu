// gpu_times [SIDE [RUNS]]: times the labs' solutions beside CUB, cuBLAS and a device copy, on SIDE
// squared elements. Its status is 1 after a missed goal or a wrong result, and 2 if it cannot run.
#include <numeric>

#include "gpusim/bench/solutions.cuh"
#include "gpusim/bench/timing.hpp"

namespace parlabs::gpusim {
namespace {

constexpr double most_over_cub = 1.05;
constexpr double least_of_a_copy = 0.85;

struct Setting {
  int side;
  int runs;
  int multiprocessors;

  int n() const { return side * side; }
};

bool goal(const char* what, double ratio, bool is_a_floor, double bound) {
  const bool met = is_a_floor ? ratio >= bound : ratio <= bound;
  std::printf("  %s: %.3f (goal: at %s %.2f) %s\n", what, ratio, is_a_floor ? "least" : "most",
              bound, met ? "met" : "MISSED");
  return met;
}

void compare(const char* library, double solution, double theirs) {
  std::printf("  time over %s's: %.2f\n", library, solution / theirs);
}

double time_copy(const Setting& setting) {
  const std::vector<float> values = random_values<float>(setting.n(), -99, 99);
  const OnDevice in(values);
  const Contest copy("A copy within the device", values, setting.runs);
  const double seconds = copy.time("cudaMemcpyAsync", [&] {
    cudaMemcpyAsync(copy.output(), in.get(), in.bytes(), cudaMemcpyDeviceToDevice);
  });
  std::printf("  %.0f GB/s, read and written\n", 2e-9 * in.bytes() / seconds);
  return seconds;
}

bool time_reductions(const Setting& setting) {
  using namespace lab05;
  const int n = setting.n();
  const std::vector<int> values = random_values<int>(n, -99, 99);
  const OnDevice x(values);
  std::vector<int> sums(n / block_size);
  for (int i = 0; i < n; ++i) sums[i / block_size] += values[i];

  const Contest each("Lab 05: the sum of each block", sums, setting.runs);
  each.time("the starter", [&] { starter::block_sums(x.get(), each.output(), n); });
  each.time("strided.cu", [&] { strided::block_sums(x.get(), each.output(), n); });
  each.time("sequential.cu", [&] { sequential::block_sums(x.get(), each.output(), n); });

  const Contest<int> all("Lab 05: the whole sum", {std::reduce(sums.begin(), sums.end())},
                         setting.runs);
  const double ours = all.time("shuffle.cu", [&] { shuffle::total_sum(x.get(), all.output(), n); });
  const double cub = all.time("CUB", sum_with_cub(x.get(), all.output(), n));
  return goal("time over CUB's", ours / cub, false, most_over_cub);
}

bool time_vector_sums(const Setting& setting, double copy) {
  using namespace lab20;
  const int n = setting.n();
  std::vector<float> values = random_values<float>(n, -99, 99);
  const std::vector<float> others = random_values<float>(n, -99, 99);
  const OnDevice a(values);
  const OnDevice b(others);
  for (int i = 0; i < n; ++i) values[i] += others[i];

  const Contest sum("Lab 20: the sum of two vectors", std::move(values), setting.runs);
  sum.time("repair.cu", [&] { repair::add(a.get(), b.get(), sum.output(), n); });
  const double ours = sum.time("stride.cu, 32 blocks a multiprocessor", [&] {
    stride::add_with_grid(a.get(), b.get(), sum.output(), n, 32 * setting.multiprocessors, 256);
  });
  // It moves three arrays, and the copy two.
  return goal("bandwidth over the copy's", 1.5 * copy / ours, true, least_of_a_copy);
}

bool time_transposes(const Setting& setting, double copy) {
  using namespace lab23;
  const int side = setting.side;
  std::vector<float> values = random_values<float>(setting.n(), 0, 1 << 20);
  const OnDevice in(values);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < row; ++column) {
      std::swap(values[row * side + column], values[column * side + row]);
    }
  }
  const Contest turned("Lab 23: a transpose", std::move(values), setting.runs);
  turned.time("tiled.cu", [&] { tiled::transpose(in.get(), turned.output(), side, side); });
  const double ours =
      turned.time("padded.cu", [&] { padded::transpose(in.get(), turned.output(), side, side); });
  return goal("bandwidth over the copy's", copy / ours, true, least_of_a_copy);
}

void time_products(const Setting& setting) {
  // With rows of b that are multiples of one vector, the host needs only n squared steps.
  const int n = setting.side / 4;
  const std::vector<float> left = random_values<float>(n * n, -3, 3);
  const std::vector<float> down = random_values<float>(n, -9, 9);
  const std::vector<float> across = random_values<float>(n, -9, 9);
  std::vector<float> right(n * n);
  std::vector<float> product(n * n);
  for (int row = 0; row < n; ++row) {
    const float dot = std::inner_product(down.begin(), down.end(), &left[row * n], 0.0F);
    for (int column = 0; column < n; ++column) {
      right[row * n + column] = down[row] * across[column];
      product[row * n + column] = dot * across[column];
    }
  }
  const OnDevice a(left);
  const OnDevice b(right);
  const Contest c("Lab 22: a matrix product, at a quarter of the side", product, setting.runs);
  const double ours =
      c.time("ragged.cu", [&] { lab22::ragged::multiply(a.get(), b.get(), c.output(), n, n, n); });
  if (const Task task = product_with_cublas(a.get(), b.get(), c.output(), n)) {
    compare("cuBLAS", ours, c.time("cuBLAS", task));
  } else {
    std::printf("  this toolkit has no cuBLAS\n");
  }
}

void time_scans(const Setting& setting) {
  const int n = setting.n();
  std::vector<int> values = random_values<int>(n, -99, 99);
  const OnDevice x(values);
  std::partial_sum(values.begin(), values.end(), values.begin());
  const Contest sums("Lab 25: a scan", std::move(values), setting.runs);
  const double ours = sums.time("scan.cu, with its cudaMalloc",
                                [&] { lab25::blocks::scan(x.get(), sums.output(), n); });
  compare("CUB", ours, sums.time("CUB", scan_with_cub(x.get(), sums.output(), n)));
}

void time_histograms(const Setting& setting) {
  const int n = setting.n();
  const std::vector<unsigned char> values = random_values<unsigned char>(n, 0, 255);
  const OnDevice pixels(values);
  std::vector<int> counts(256);
  for (const unsigned char value : values) ++counts[value];
  const Contest bins("Lab 25: a histogram of bytes", counts, setting.runs);
  const double ours = bins.time(
      "histogram.cu", [&] { lab25::private_copies::histogram(pixels.get(), bins.output(), n); });
  compare("CUB", ours, bins.time("CUB", histogram_with_cub(pixels.get(), bins.output(), n)));
}

bool time_all(int side, int runs) {
  if (side < 16 || side > 1 << 14 || side % 16 != 0 || runs < 1) {
    throw std::invalid_argument("usage: gpu_times [SIDE [RUNS]], for a multiple of 16 up to 16384");
  }
  cudaDeviceProp gpu{};
  std::size_t free_bytes = 0;
  std::size_t all_bytes = 0;
  require(cudaGetDeviceProperties(&gpu, 0));
  require(cudaMemGetInfo(&free_bytes, &all_bytes));
  while (side % 32 == 0 && 4 * sizeof(float) * side * side > free_bytes) side /= 2;
  const Setting setting{side, runs, gpu.multiProcessorCount};
  std::printf("%s, %d x %d elements, medians of %d runs\n", gpu.name, side, side, runs);

  const double copy = time_copy(setting);
  bool met = time_reductions(setting);
  met = time_vector_sums(setting, copy) && met;
  time_products(setting);
  met = time_transposes(setting, copy) && met;
  time_scans(setting);
  time_histograms(setting);
  return met;
}

}  // namespace
}  // namespace parlabs::gpusim

int main(int argc, char** argv) try {
  const int side = argc > 1 ? std::atoi(argv[1]) : 1 << 14;
  return parlabs::gpusim::time_all(side, argc > 2 ? std::atoi(argv[2]) : 101) ? 0 : 1;
} catch (const parlabs::gpusim::WrongResult& wrong) {
  std::printf("%s\n", wrong.what());
  return 1;
} catch (const std::exception& fault) {
  std::printf("%s\n", fault.what());
  return 2;
}
