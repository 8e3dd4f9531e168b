// thrust::reduce, and thrust::sort by radix (integers) and by merging (a struct with a comparator).
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

struct Item {
  float weight;
  short name;
  bool operator==(const Item& other) const { return weight == other.weight && name == other.name; }
};

struct Lighter {
  __host__ __device__ bool operator()(const Item& a, const Item& b) const {
    return a.weight < b.weight || (a.weight == b.weight && a.name < b.name);
  }
};

template <class T, class... Order>
bool sorts(std::vector<T> values, Order... order) {
  thrust::device_vector<T> on_device(values.begin(), values.end());
  thrust::sort(on_device.begin(), on_device.end(), order...);
  std::vector<T> sorted(values.size());
  thrust::copy(on_device.begin(), on_device.end(), sorted.begin());
  std::sort(values.begin(), values.end(), order...);
  return sorted == values;
}

int main() {
  // The small size fits one block, and takes other kernels than the large one.
  for (const int n : {100, 30'001}) {
    std::vector<int> numbers(n);
    std::vector<Item> items(n);
    for (int i = 0; i < n; ++i) {
      numbers[i] = static_cast<int>(i * 2654435761U) / 3;
      items[i] = {numbers[i] % 50 * 0.5F, static_cast<short>(i)};
    }
    const thrust::device_vector<int> on_device(numbers.begin(), numbers.end());
    const bool adds = thrust::reduce(on_device.begin(), on_device.end(), 0LL) ==
                      std::accumulate(numbers.begin(), numbers.end(), 0LL);
    printf("%d: reduce %d, radix sort %d, merge sort %d\n", n, adds, sorts(numbers),
           sorts(items, Lighter()));
  }
}
