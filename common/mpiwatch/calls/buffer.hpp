// A buffer as MPI calls name it, by address, count and datatype: its checks and its packed form.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <vector>

#include "mpiwatch/board/signature.hpp"

namespace parlabs::mpiwatch {

using Bytes = std::vector<char>;

struct Buffer {
  const void* address = nullptr;
  int count = 0;
  MPI_Datatype type = MPI_BYTE;

  bool operator==(const Buffer& other) const = default;

  // `elements` of them, starting `offset` elements in.
  Buffer slice(std::int64_t offset, int elements) const;
  Signature element() const;
  std::int64_t bytes() const;

  // Blames the current call for a bad count, type or address. `role` is "send" or "receive".
  // False if the buffer is too small, which need not end the run.
  bool check(const char* role) const;
  // False if AddressSanitizer knows that its memory has been given up.
  bool is_alive() const;
  // Buffers with gaps can interleave, so they never count as overlapping.
  bool overlaps(const Buffer& other) const;

  Bytes pack() const;
  // The data may be shorter than the buffer.
  void unpack(const Bytes& data) const;
};

// Memory of its own, laid out like another buffer and filled from packed data.
class Scratch {
 public:
  Scratch(const Buffer& like, const Bytes& data);
  void* address() { return storage_.data() + shift_; }
  Bytes pack() { return Buffer{address(), like_.count, like_.type}.pack(); }

 private:
  Buffer like_;
  Bytes storage_;
  std::int64_t shift_ = 0;
};

}  // namespace parlabs::mpiwatch
