// CUDA: heat in a short rod, with one small launch for each step.
#include <cstdio>
#include <cstdlib>
#include <utility>

constexpr int cells = 256;

__global__ void step(const float* now, float* next) {
  const int i = threadIdx.x;
  next[i] = i == 0 ? 1 : i == cells - 1 ? 0 : (now[i - 1] + now[i + 1]) / 2;
}

int main(int argc, char** argv) {
  float* now = nullptr;
  float* next = nullptr;
  cudaMalloc(&now, cells * sizeof(float));
  cudaMalloc(&next, cells * sizeof(float));
  cudaMemset(now, 0, cells * sizeof(float));
  for (int left = argc > 1 ? std::atoi(argv[1]) : 1; left > 0; --left) {
    step<<<1, cells>>>(now, next);
    std::swap(now, next);
  }
  float middle = 0;
  cudaMemcpy(&middle, now + cells / 2, sizeof(float), cudaMemcpyDeviceToHost);
  std::printf("%.3f\n", middle);
  cudaFree(now);
  cudaFree(next);
}
