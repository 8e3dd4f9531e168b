// The device's math library: the host's own functions, and those that only CUDA has.
#include <math.h>  // NOLINT(modernize-deprecated-headers): not all of them are in std

#include <algorithm>
#include <numbers>

#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

using std::numbers::inv_sqrtpi;
using std::numbers::pi;
using std::numbers::sqrt2;

// Folding the argument into [-1/2, 1/2] is exact, so whole numbers give exactly 0.
double sine_of_half_turns(double x) {
  const double near = ::remainder(x, 2);
  const double folded = ::fabs(near) > 0.5 ? ::copysign(1, near) - near : near;
  return folded == 0 ? ::copysign(0, x) : ::sin(pi * folded);
}

double cosine_of_half_turns(double x) {
  const double near = ::fabs(::remainder(x, 2));
  return near < 0.25 ? ::cos(pi * near) : ::sin(pi * (0.5 - near));
}

// The x in [0, 28] at which a rising function reaches `goal`. Positive doubles are ordered as
// their bits are, so halving the range of bits finds it to the last place.
double solve(double (*rising)(double), double goal) {
  std::uint64_t low = 0;
  for (std::uint64_t high = bits_of_value(28.0); low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (rising(value_of_bits<double>(middle)) < goal) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return value_of_bits<double>(low);
}

// Of y = erf(x) and its complement 1 - |y|, the smaller is the more exact.
double inverse_of_erf(double y, double complement) {
  if (!(complement > 0)) return complement == 0 ? y * HUGE_VAL : NAN;
  return ::copysign(complement > 0.5 ? solve(::erf, ::fabs(y))
                                     : solve([](double x) { return -::erfc(x); }, -complement),
                    y);
}

double inverse_erf(double y) {
  return inverse_of_erf(y, 1 - ::fabs(y));
}

double inverse_erfc(double y) {
  return inverse_of_erf(1 - y, y > 1 ? 2 - y : y);
}

double scaled_erfc(double x) {
  if (x < 100) return static_cast<double>(::expl(static_cast<long double>(x) * x) * ::erfcl(x));
  const double t = 0.5 / (x * x);  // the asymptotic series
  return inv_sqrtpi / x * (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t))));
}

double normal_distribution(double x) {
  return static_cast<double>(::erfcl(-x / std::numbers::sqrt2_v<long double>) / 2);
}

double inverse_normal_distribution(double y) {
  return -sqrt2 * inverse_erfc(2 * y);
}

template <int order>
double modified_bessel(double x) {
  if (!::isfinite(x)) return order == 0 ? ::fabs(x) : x;
  long double term = order == 0 ? 1 : x / 2;
  long double sum = term;
  for (int k = 1; ::fabsl(term) > ::fabsl(sum) * 1e-20L && ::fabsl(sum) < 1e309L; ++k) {
    term *= static_cast<long double>(x) * x / (4.0L * k * (k + order));
    sum += term;
  }
  return static_cast<double>(sum);
}

int quotient_bits(double x, double y) {
  int quotient = 0;
  ::remquo(x, y, &quotient);
  return quotient;
}

struct Entry {
  std::string_view name;
  LibraryFunction for_double;
  LibraryFunction for_float;
};

template <class Signature, Signature* function>
constexpr Entry entry(std::string_view name) {
  return {name, on_bits<function>, on_bits<function, float>};
}

using Unary = double(double);
using Binary = double(double, double);

constexpr std::array entries = {
    entry<Unary, ::acos>("acos"),
    entry<Unary, ::acosh>("acosh"),
    entry<Unary, ::asin>("asin"),
    entry<Unary, ::asinh>("asinh"),
    entry<Unary, ::atan>("atan"),
    entry<Unary, ::atanh>("atanh"),
    entry<Unary, ::cbrt>("cbrt"),
    entry<Unary, ::cos>("cos"),
    entry<Unary, ::cosh>("cosh"),
    entry<Unary, ::erf>("erf"),
    entry<Unary, ::erfc>("erfc"),
    entry<Unary, ::exp>("exp"),
    entry<Unary, ::exp10>("exp10"),
    entry<Unary, ::exp2>("exp2"),
    entry<Unary, ::expm1>("expm1"),
    entry<int(double), ::ilogb>("ilogb"),
    entry<Unary, ::j0>("j0"),
    entry<Unary, ::j1>("j1"),
    entry<Unary, ::lgamma>("lgamma"),
    entry<Unary, ::log>("log"),
    entry<Unary, ::log10>("log10"),
    entry<Unary, ::log1p>("log1p"),
    entry<Unary, ::log2>("log2"),
    entry<Unary, ::logb>("logb"),
    entry<Unary, ::sin>("sin"),
    entry<Unary, ::sinh>("sinh"),
    entry<Unary, ::tan>("tan"),
    entry<Unary, ::tanh>("tanh"),
    entry<Unary, ::tgamma>("tgamma"),
    entry<Unary, ::y0>("y0"),
    entry<Unary, ::y1>("y1"),
    entry<Binary, ::atan2>("atan2"),
    entry<Binary, ::fdim>("fdim"),
    entry<Binary, ::fmod>("fmod"),
    entry<Binary, ::hypot>("hypot"),
    entry<double(int, double), ::jn>("jn"),
    entry<double(double, int), ::ldexp>("ldexp"),
    entry<Binary, ::pow>("pow"),
    entry<Binary, ::remainder>("remainder"),
    entry<double(int, double), ::yn>("yn"),
    entry<Unary, sine_of_half_turns>("sinpi"),
    entry<Unary, cosine_of_half_turns>("cospi"),
    entry<Unary, inverse_erf>("erfinv"),
    entry<Unary, inverse_erfc>("erfcinv"),
    entry<Unary, scaled_erfc>("erfcx"),
    entry<Unary, normal_distribution>("normcdf"),
    entry<Unary, inverse_normal_distribution>("normcdfinv"),
    entry<Unary, modified_bessel<0>>("cyl_bessel_i0"),
    entry<Unary, modified_bessel<1>>("cyl_bessel_i1"),
    entry<int(double, double), quotient_bits>("quotient_bits"),
    Entry{"nextafter", on_bits<static_cast<Binary*>(::nextafter)>,
          on_bits<static_cast<float (*)(float, float)>(::nextafterf)>},
};

}  // namespace

LibraryFunction math_function(std::string_view name) {
  for (const Entry& known : entries) {
    if (name == known.name) return known.for_double;
    if (name.ends_with('f') && name.substr(0, name.size() - 1) == known.name)
      return known.for_float;
  }
  return nullptr;
}

}  // namespace parlabs::gpusim
