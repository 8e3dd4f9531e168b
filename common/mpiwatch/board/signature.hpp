// A type signature: the sequence of basic types in a message, on which both sides must agree.
#pragma once

#include <cstdint>
#include <string>

#include "mpiwatch/board/place.hpp"

namespace parlabs::mpiwatch {

// The sequence is kept as a polynomial hash, which joins and repeats without being spelled out.
class Signature {
 public:
  Signature() = default;  // of an empty message
  static Signature basic(const Label& name, std::int64_t bytes);
  static Signature untyped(std::int64_t bytes);  // agrees with any signature of its size

  Signature then(const Signature& next) const;
  Signature times(std::int64_t count) const;

  std::int64_t bytes() const { return bytes_; }
  bool agrees_with(const Signature& other) const;
  // Whether a receive of enough `element`s may take this message.
  bool fits(const Signature& element) const;
  std::string describe() const;  // "3 MPI_INT"

 private:
  std::uint64_t hash_ = 0;
  std::uint64_t shift_ = 1;  // the hash's base to the power of length_
  std::int64_t length_ = 0;
  std::int64_t bytes_ = 0;
  Label name_;  // empty if the types are mixed
  bool untyped_ = false;
};

}  // namespace parlabs::mpiwatch
