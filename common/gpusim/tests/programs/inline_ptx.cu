// The clock, special registers, address spaces and named barriers, mostly through inline PTX.
#include <cstdio>

__global__ void wait(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
  const long long waited = clock64() - start;
  const clock_t before = clock();
  __nanosleep(1000);
  if (threadIdx.x == 0)
    printf("waited %d, slept %d\n", waited / (cycles / 10) == 10, clock() > before);
}

__constant__ int constant;
__device__ int global;

__global__ void look_around(int choice) {
  __shared__ int shared[5];
  shared[choice] = choice;
  unsigned multiprocessor, multiprocessors, bytes;
  asm("mov.u32 %0, %%smid;" : "=r"(multiprocessor));
  asm("mov.u32 %0, %%nsmid;" : "=r"(multiprocessors));
  asm("mov.u32 %0, %%total_smem_size;" : "=r"(bytes));
  // The inner scope's p and t are not the outer's.
  int sum;
  asm("{ .reg .s32 t; .reg .pred p; mov.s32 t, 1; setp.eq.s32 p, %1, 0;"
      "  { .reg .s32 t; .reg .pred p; mov.s32 t, 20; setp.ne.s32 p, %1, 0; mov.s32 %0, t; }"
      "  @p add.s32 %0, %0, t; }"
      : "=r"(sum)
      : "r"(choice));
  printf("%d %d %d\n", multiprocessor < multiprocessors, bytes >= sizeof(shared) + 8, sum);
  const void* pointers[] = {&global, &constant, shared, &sum};
  for (int i = choice; i < 4; ++i) {
    const void* pointer = pointers[i];
    printf("%u%u%u%u\n", __isGlobal(pointer), __isConstant(pointer), __isShared(pointer),
           __isLocal(pointer));
  }
}

// Warp 2 produces and warp 0 consumes, while warp 1 stays out of it.
__global__ void hand_over(int rounds) {
  __shared__ int slots[32];
  const int lane = threadIdx.x % 32;
  int sum = 0;
  for (int round = 1; round <= rounds; ++round) {
    if (threadIdx.x / 32 == 2) {
      slots[lane] = round * lane;
      asm volatile("bar.arrive 1, 64;" ::: "memory");
      asm volatile("bar.sync 2, 64;" ::: "memory");
    } else if (threadIdx.x / 32 == 0) {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      sum += slots[31 - lane];
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  }
  __syncthreads();
  if (threadIdx.x == 0) printf("consumed %d\n", sum);
}

int main() {
  wait<<<1, 128>>>(3'000'000'000);
  look_around<<<1, 1, 8>>>(0);
  hand_over<<<1, 96>>>(10);
  cudaDeviceSynchronize();
}
