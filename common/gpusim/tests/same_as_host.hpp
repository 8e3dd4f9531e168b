// Holds PTX statements to a function of the host, on seeded random operands and the awkward ones.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace parlabs::gpusim {

using Bits = std::uint64_t;
using Operands = std::array<Bits, 4>;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

template <class T>
T from_bits(Bits bits) {
  T value;
  std::memcpy(&value, &bits, sizeof(T));
  return value;
}

template <class T>
Bits to_bits(T value) {
  if (value != value) return ~0ULL;  // NOLINT(misc-redundant-expression): all NaNs are alike
  Bits bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  return bits;
}

// In a quarter of the operands, the bits beyond the type are rubbish that must be ignored.
template <class T>
Bits random_operand(std::mt19937_64& random) {
  using Limits = std::numeric_limits<T>;
  const std::array<T, 9> awkward = {0,
                                    -T{0},
                                    1,
                                    T(-1),
                                    Limits::max(),
                                    Limits::lowest(),
                                    Limits::denorm_min(),
                                    Limits::infinity(),
                                    Limits::quiet_NaN()};
  const auto small = static_cast<int>(random() % 200) - 60;
  switch (random() % 4) {
    case 0:
      return to_bits(awkward[random() % awkward.size()]);
    case 1:
      return to_bits(static_cast<T>(static_cast<T>(small) / 2));
    case 2:
      return to_bits(static_cast<T>(static_cast<int64_t>(random()) >> random() % 64));
    default:
      return random();
  }
}

struct Check {
  std::string statement;
  std::vector<std::size_t> sizes;  // of the result, and then of the operands
  std::vector<Bits (*)(std::mt19937_64&)> makers;
  std::function<Bits(const Operands&)> on_host;
  Bits (*canonical)(Bits);
  Bits slack;  // in units of the last place
};

void run(const Check& check);

// The statement computes d from a, b, c and e. `at` is the address of a copy of a.
template <class Result, class... Ts>
void same(const std::string& statement, Result (*on_host)(Ts...), Bits slack = 0) {
  run({statement,
       {sizeof(Result), sizeof(Ts)...},
       {random_operand<Ts>...},
       [on_host](const Operands& operands) {
         return [&]<std::size_t... i>(std::index_sequence<i...>) {
           return to_bits(on_host(from_bits<Ts>(operands[i])...));
         }
         (std::index_sequence_for<Ts...>());
       },
       [](Bits bits) { return to_bits(from_bits<Result>(bits)); },
       slack});
}

template <class T>
std::string suffix() {
  const char* family = std::is_floating_point_v<T> ? ".f" : std::is_signed_v<T> ? ".s" : ".u";
  return family + std::to_string(8 * sizeof(T)) + " ";
}

}  // namespace parlabs::gpusim
