// The vocabulary that PTX text and decoded programs share: types, state spaces and errors.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace parlabs::gpusim {

struct Type {
  enum class Family : std::uint8_t { untyped, unsigned_integer, signed_integer, real, predicate };

  Family family = Family::untyped;
  std::uint8_t bits = 32;

  bool is_signed() const { return family == Family::signed_integer; }
  bool is_real() const { return family == Family::real; }
  bool is_predicate() const { return family == Family::predicate; }
  std::uint32_t bytes() const { return bits / 8; }
  Type with_bits(int width) const { return {family, static_cast<std::uint8_t>(width)}; }
  Type promoted() const { return bits < 32 ? with_bits(32) : *this; }
  bool operator==(const Type&) const = default;
};

inline constexpr Type u32{Type::Family::unsigned_integer, 32};
inline constexpr Type u64{Type::Family::unsigned_integer, 64};
inline constexpr Type s32{Type::Family::signed_integer, 32};
inline constexpr Type f16{Type::Family::real, 16};
inline constexpr Type f32{Type::Family::real, 32};
inline constexpr Type f64{Type::Family::real, 64};
inline constexpr Type pred{Type::Family::predicate, 32};

enum class Space : std::uint8_t { generic, global, constant, shared, local, parameter };

struct SourceLine {
  std::string file;
  int number = 0;
};

// The text is not PTX.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// It is PTX that the simulator lacks. The message names the construct.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace parlabs::gpusim
