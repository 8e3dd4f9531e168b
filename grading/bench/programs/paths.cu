// CUDA: the shortest paths between all pairs, by Floyd and Warshall.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void through(int* distance, int n, int via) {
  const int to = blockIdx.x * blockDim.x + threadIdx.x;
  const int from = blockIdx.y * blockDim.y + threadIdx.y;
  if (from >= n || to >= n) return;
  const int detour = distance[from * n + via] + distance[via * n + to];
  if (detour < distance[from * n + to]) distance[from * n + to] = detour;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? std::atoi(argv[1]) : 2;
  std::vector<int> distance(static_cast<std::size_t>(n) * n);
  for (int& edge : distance) edge = 1 + std::rand() % 1000;
  const std::size_t bytes = distance.size() * sizeof(int);
  int* on_device = nullptr;
  cudaMalloc(&on_device, bytes);
  cudaMemcpy(on_device, distance.data(), bytes, cudaMemcpyHostToDevice);
  const dim3 grid((n + 31) / 32, (n + 7) / 8);
  for (int via = 0; via < n; ++via) through<<<grid, dim3(32, 8)>>>(on_device, n, via);
  cudaMemcpy(distance.data(), on_device, bytes, cudaMemcpyDeviceToHost);
  std::printf("%d\n", distance[n - 1]);
  cudaFree(on_device);
}
