// The kernels of kernels.cu, line for line in OpenCL, for Oclgrind.
#define ARGUMENTS global float *out, global const float *a, global const float *b, int n

kernel void add(ARGUMENTS) {
  const int i = get_global_id(0);
  if (i < n) out[i] = a[i] + b[i];
}

kernel void reduction(ARGUMENTS) {
  local float partial[256];
  const unsigned tid = get_local_id(0);
  const int i = get_global_id(0);
  partial[tid] = i < n ? a[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (unsigned s = 1; s < get_local_size(0); s *= 2) {
    if (tid % (2 * s) == 0) partial[tid] += partial[tid + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (tid == 0) out[get_group_id(0)] = partial[0];
}

kernel void product(ARGUMENTS) {
  local float a_tile[16][16];
  local float b_tile[16][16];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * n + column] = sum;
}
