// An argument or a result of a call: a scalar or an array of a trivially copyable type.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace parlabs {

// Outputs start as this word repeated: a NaN as float and as double, and an unlikely integer.
inline constexpr std::uint32_t poison_word = 0x7FFBADBA;

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_array_v<T>;

struct Value {
  std::uint32_t element_size = 1;
  std::string bytes;

  Value() = default;
  Value(const void* elements, std::size_t count, std::uint32_t size)
      : element_size(size), bytes(static_cast<const char*>(elements), count * size) {}
  template <Plain T>
  Value(const T& scalar) : Value(&scalar, 1, sizeof(T)) {
    clear_padding<T>();
  }
  template <Plain T>
  Value(const std::vector<T>& array) : Value(array.data(), array.size(), sizeof(T)) {
    clear_padding<T>();
  }
  Value(const std::string& text) : bytes(text) {}
  Value(const char* text) : bytes(text != nullptr ? text : "(a null pointer)") {}

  // Reads the value back as a scalar, a std::vector or a std::string. A vector's capacity equals
  // its size, so that AddressSanitizer sees the first step past its end.
  template <class T>
  T as() const {
    if constexpr (Plain<T>) {
      require(element_size == sizeof(T) && bytes.size() == sizeof(T));
      T scalar;
      std::memcpy(&scalar, bytes.data(), sizeof(T));
      return scalar;
    } else {
      require(element_size == sizeof(typename T::value_type));
      T array(bytes.size() / element_size, typename T::value_type{});
      bytes.copy(reinterpret_cast<char*>(array.data()), array.size() * element_size);
      return array;
    }
  }

 private:
  // The gaps in a struct hold whatever was in the sender's memory, such as a part of a seed.
  template <Plain T>
  void clear_padding() {
#if __has_builtin(__builtin_clear_padding)  // g++ has it, and a linter may not
    for (std::size_t at = 0; std::is_class_v<T> && at < bytes.size(); at += sizeof(T)) {
      __builtin_clear_padding(reinterpret_cast<T*>(&bytes[at]));
    }
#endif
  }

  static void require(bool types_agree) {
    if (!types_agree) throw std::logic_error("grader.cpp and driver.cpp disagree on a type");
  }
};

// `count` poisoned elements, for a function to overwrite.
template <Plain T>
Value output(std::size_t count = 1) {
  Value value;
  value.element_size = sizeof(T);
  value.bytes.resize(count * sizeof(T));
  for (std::size_t i = 0; i < value.bytes.size(); ++i) {
    value.bytes[i] = static_cast<char>(poison_word >> (8 * (i % sizeof(T) % 4)));
  }
  return value;
}

template <Plain T>
bool is_poison(const T& element) {
  return Value(element).bytes == Value(output<T>().template as<T>()).bytes;
}

}  // namespace parlabs
