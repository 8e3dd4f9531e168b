// The math library, the intrinsics and half against the host, on seeded random operands.
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <random>

constexpr int n = 64;

// Each row is an expression for the device and its meaning, of x in (0, 1) and y in (1, 9).
// clang-format off
#define SAME(expression) ROW(expression, expression)
#define ROWS \
  SAME(acos(x)) SAME(asin(x)) SAME(atan(y)) SAME(atan2(x, -y)) SAME(cos(y * 4096)) SAME(sin(y)) SAME(tan(x)) \
  SAME(acosh(y)) SAME(asinh(y)) SAME(atanh(x)) SAME(cosh(y)) SAME(sinh(y)) SAME(tanh(x)) \
  SAME(exp(y)) SAME(exp2(y)) SAME(exp10(x)) SAME(expm1(x)) SAME(pow(y, x)) SAME(pow(-y, 3)) \
  SAME(log(y)) SAME(log2(y)) SAME(log10(y)) SAME(log1p(x)) SAME(logb(x)) SAME(ilogb(y)) \
  SAME(cbrt(y)) SAME(hypot(x, y)) SAME(erf(x)) SAME(erfc(y)) SAME(lgamma(y + 2)) SAME(tgamma(y)) \
  SAME(fmod(y, x)) SAME(remainder(y, x)) SAME(fdim(y, x)) SAME(nextafter(y, x) - y) SAME(ldexp(x, 5)) \
  SAME(lround(y)) SAME(llrint(y)) SAME(nearbyint(y)) SAME(copysign(x, -y)) SAME(fma(x, y, x)) \
  SAME(j0(x)) SAME(j1(x)) SAME(y1(x)) SAME(jn(1, x)) \
  SAME(modf(y, &real)) SAME(real) SAME(frexp(y, &whole)) SAME(whole) SAME(remquo(y, T(2), &whole)) SAME(whole) \
  SAME(std::sin(long(y))) SAME(std::pow(x, 2)) SAME(std::abs(-long(y))) SAME(std::abs(-x)) SAME(std::tanh(x)) \
  SAME(std::isnan(sqrt(-y)) + 2 * std::isinf(y / (x - x))) \
  ROW(rsqrt(y), 1 / sqrt(y)) ROW(rcbrt(y), 1 / cbrt(y)) ROW(norm3d(x, y, y), sqrt(x * x + 2 * y * y)) \
  ROW(sinpi(y), sin(M_PIl * y)) ROW(cospi(y), cos(M_PIl * y)) ROW(erf(erfinv(x)), x) ROW(erfc(erfcinv(x)), x) \
  ROW(normcdf(-x), erfc(x / sqrt(2)) / 2) ROW(normcdf(normcdfinv(x)), x) ROW(erfcx(y), expl(1.0L * y * y) * erfcl(y)) \
  ROW(cyl_bessel_i1(y), std::cyl_bessel_i(1.0, double(y))) \
  ROW(__float2int_ru(y) + 16 * __double2ll_rd(y), ceil(y) + 16 * floor(y)) \
  ROW(__fadd_ru(y, 1e-20F) - __fadd_rd(y, 1e-20F), nextafterf(y, 10) - float(y)) \
  ROW(__saturatef(y) + __dsqrt_rz(y), 1 + sqrt(y)) \
  ROW(__umulhi(x * 4e9, y * 4e8), (unsigned long long)unsigned(x * 4e9) * unsigned(y * 4e8) >> 32) \
  ROW(__sad(y, 5, 1) + __byte_perm(y, 0, 0x4404), abs(int(y) - 5) + 1 + int(y) * 256) \
  SAME(long(__int128(long(y * 1e18)) * 1000003 >> 60)) \
  SAME(float(half(x) * half(y) - half(1.5F))) SAME(float(half(y) > half(4.0F) ? -half(x) : half(y))) \
  SAME(__high2float(__floats2half2_rn(x, y) + __floats2half2_rn(y, y))) \
  ROW(float(hsqrt(half(y))), float(half(sqrt(float(half(y))))))
// clang-format on

#define ROW(device, host) *out++ = device;
template <class T>
__global__ void compute(const T* operands, double* out, int rows) {
  const T x = operands[2 * threadIdx.x];
  const T y = operands[2 * threadIdx.x + 1];
  T real = 0;
  int whole = 0;
  out += threadIdx.x * rows;
  ROWS
}
#undef ROW

template <class T>
void compare(const char* type, double tolerance) {
#define ROW(device, host) 0,
  constexpr int rows = std::initializer_list<int>{ROWS}.size();
#undef ROW
  T* operands;
  double* results;
  cudaMallocManaged(&operands, 2 * n * sizeof(T));
  cudaMallocManaged(&results, n * rows * sizeof(double));
  std::mt19937 random(1);
  for (int i = 0; i < 2 * n; ++i)
    operands[i] = (random() / 0x1p32 * 0.98 + 0.01) * (i % 2 * 7 + 1) + i % 2;
  compute<<<1, n>>>(operands, results, rows);
  cudaDeviceSynchronize();

  int agreeing = 0;
  const double* next = results;
  const auto check = [&](const char* expression, double expected) {
    const double got = *next++;
    if (std::abs(got - expected) <= tolerance * std::abs(expected)) {
      ++agreeing;
    } else {
      printf("%s: %.17g, not %.17g\n", expression, got, expected);
    }
  };
  for (int i = 0; i < n; ++i) {
    const T x = operands[2 * i];
    const T y = operands[2 * i + 1];
    T real = 0;
    int whole = 0;
#define ROW(device, host) check(#device, host);
    ROWS
  }
  printf("%s: %d of %d agree\n", type, agreeing, n * rows);
  cudaFree(operands);
  cudaFree(results);
}

int main() {
  compare<float>("float", 2e-6);
  compare<double>("double", 1e-13);
}
