// Virtual functions, function pointers, the heap, and variables of every kind.
#include <cstdio>

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual float area() const = 0;
};

struct Square : Shape {
  __device__ explicit Square(float side) : side(side) {}
  __device__ float area() const override { return side * side; }
  float side;
};

struct Strips : Shape {
  __device__ explicit Strips(int count) : count(count), widths(new float[count]) {
    for (int i = 0; i < count; ++i) widths[i] = 0.5F;
  }
  __device__ ~Strips() override { delete[] widths; }
  __device__ float area() const override {
    float sum = 0;
    for (int i = 0; i < count; ++i) sum += widths[i];
    return sum;
  }
  int count;
  float* widths;
};

__device__ Shape* shapes[64];
__managed__ float total = 1000;
__device__ __managed__ int counts[4];

__global__ void make() {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  shapes[i] = i % 3 == 0 ? static_cast<Shape*>(new Square(i)) : new Strips(i);
}

__global__ void measure(int* tally) {
  const Shape* shape = shapes[63 - threadIdx.x];
  atomicAdd(&total, shape->area());
  atomicAdd(&tally[threadIdx.x % 4], 1);
  delete shape;
}

using Operation = int (*)(int, int);
__device__ int add(int a, int b) {
  return a + b;
}
__device__ int subtract(int a, int b) {
  return a - b;
}
__device__ Operation operations[] = {add, subtract};

struct Table {
  short values[40];
};
struct Reference {
  char tag;
  const int* target;
};
__device__ int primes[] = {2, 3, 5};
__device__ Reference third{'p', &primes[2]};

__device__ __noinline__ int look_up(const Table& table, int index) {
  int copy[4000];  // more than the room for recursion
  for (int i = 0; i < 4000; ++i) copy[i] = table.values[i % 40];
  return copy[index * 41];
}

__global__ void apply(Operation chosen, const __grid_constant__ Table table, int bytes) {
  char* text = static_cast<char*>(malloc(bytes + 1));
  memset(text, 'a' + threadIdx.x, bytes);
  memcpy(text + bytes - 2, "!?", 3);
  printf("%s %d %d %d %d\n", text, chosen(7, 2), operations[threadIdx.x](7, 2),
         look_up(table, threadIdx.x + 1), *third.target);
  free(text);
  void* volatile too_large = malloc(bytes << 22);
  if (too_large != nullptr) printf("the heap has no end\n");
}

int main() {
  total += 1;
  make<<<2, 32>>>();
  measure<<<1, 64>>>(counts);
  cudaDeviceSynchronize();
  printf("area %.1f, %d in each quarter\n", total, counts[3]);

  Operation second;
  cudaMemcpyFromSymbol(&second, operations, sizeof(second), sizeof(second));
  apply<<<1, 2>>>(second, Table{{10, 20, 30}}, 5);
  cudaDeviceSynchronize();
}
