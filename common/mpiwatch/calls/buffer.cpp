#include "mpiwatch/calls/buffer.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/requests.hpp"
#include "mpiwatch/transport/transport.hpp"

// Null in a program without AddressSanitizer.
extern "C" [[gnu::weak]] void* __asan_region_is_poisoned(const void* start, std::size_t size);
extern "C" [[gnu::weak]] const char* __asan_locate_address(const void* address, char* name,
                                                           std::size_t name_size, void** block,
                                                           std::size_t* block_size);

namespace parlabs::mpiwatch {
namespace {

struct Layout {
  Signature signature;
  MPI_Aint extent = 0;
  MPI_Aint true_start = 0;
  MPI_Aint true_extent = 0;

  bool has_gaps() const { return signature.bytes() != extent || extent != true_extent; }
};

// From a buffer's address: its first byte, and one past its last.
struct Span {
  std::int64_t start;
  std::int64_t end;
};

std::map<MPI_Datatype, Layout> layouts;

Signature signature_of(MPI_Datatype type);

Signature named_signature(MPI_Datatype type, int size) {
  const std::pair<MPI_Datatype, MPI_Datatype> pairs[] = {
      {MPI_2INT, MPI_INT},          {MPI_SHORT_INT, MPI_SHORT},
      {MPI_LONG_INT, MPI_LONG},     {MPI_FLOAT_INT, MPI_FLOAT},
      {MPI_DOUBLE_INT, MPI_DOUBLE}, {MPI_LONG_DOUBLE_INT, MPI_LONG_DOUBLE}};
  if (type == MPI_BYTE || type == MPI_PACKED) return Signature::untyped(size);
  for (const auto& [pair, first] : pairs) {
    if (type != pair) continue;
    const Signature both = signature_of(first).then(signature_of(MPI_INT));
    return both.bytes() == size ? both : Signature::untyped(size);  // SimGrid counts the padding
  }
  std::array<char, MPI_MAX_OBJECT_NAME> name{};
  int length = 0;
  PMPI_Type_get_name(type, name.data(), &length);
  return Signature::basic(name.data(), size);
}

Signature signature_of(MPI_Datatype type) {
  int size = 0;
  checked(PMPI_Type_size(type, &size));
  int integer_count = 0;
  int address_count = 0;
  int part_count = 0;
  int combiner = 0;
  PMPI_Type_get_envelope(type, &integer_count, &address_count, &part_count, &combiner);
  if (combiner == MPI_COMBINER_NAMED) return named_signature(type, size);
  // SimGrid cannot describe a type whose parts have been freed.
  if (size == 0 || part_count == 0 || transport::is_simulated()) return Signature::untyped(size);

  std::vector<int> integers(integer_count);
  std::vector<MPI_Aint> addresses(address_count);
  std::vector<MPI_Datatype> parts(part_count);
  PMPI_Type_get_contents(type, integer_count, address_count, part_count, integers.data(),
                         addresses.data(), parts.data());
  if (combiner != MPI_COMBINER_STRUCT) {
    const Signature part = signature_of(parts.front());
    return part.times(size / part.bytes());
  }
  Signature whole;
  for (int i = 0; i < part_count; ++i) {
    whole = whole.then(signature_of(parts[i]).times(integers[i + 1]));
  }
  return whole;
}

const Layout& layout_of(MPI_Datatype type) {
  if (const auto known = layouts.find(type); known != layouts.end()) return known->second;
  if (type == MPI_DATATYPE_NULL || type == nullptr) refuse("was given no datatype");
  Layout layout{signature_of(type)};
  MPI_Aint start = 0;
  PMPI_Type_get_extent(type, &start, &layout.extent);
  PMPI_Type_get_true_extent(type, &layout.true_start, &layout.true_extent);
  return layouts[type] = layout;
}

Span span_of(const Buffer& buffer) {
  const Layout& layout = layout_of(buffer.type);
  const std::int64_t stride = (buffer.count - std::int64_t{1}) * layout.extent;
  return {layout.true_start + std::min<std::int64_t>(stride, 0),
          layout.true_start + layout.true_extent + std::max<std::int64_t>(stride, 0)};
}

const char* byte_at(const Buffer& buffer, std::int64_t offset) {
  return static_cast<const char*>(buffer.address) + offset;
}

// The gaps of a datatype may lie outside any variable, so there only its ends are tried.
const void* first_byte_outside(const Buffer& buffer) {
  if (__asan_region_is_poisoned == nullptr) return nullptr;
  const auto [start, end] = span_of(buffer);
  if (!layout_of(buffer.type).has_gaps()) {
    return __asan_region_is_poisoned(byte_at(buffer, start), end - start);
  }
  const void* outside = __asan_region_is_poisoned(byte_at(buffer, start), 1);
  return outside != nullptr ? outside : __asan_region_is_poisoned(byte_at(buffer, end - 1), 1);
}

const char* advice_on_overrun(const char* outside) {
  std::array<char, 64> name{};
  void* block = nullptr;
  std::size_t size = 0;
  const std::string_view region =
      __asan_locate_address(outside, name.data(), name.size(), &block, &size);
  const bool allocated =
      region == "heap" && outside >= block && outside < static_cast<char*>(block) + size;
  return allocated ? "The vector is too short, or gone. reserve() makes room but no elements: "
                     "resize() does."
                   : "Counts and displacements are in elements of the datatype, not in bytes.";
}

}  // namespace

Buffer Buffer::slice(std::int64_t offset, int elements) const {
  if (address == nullptr || address == MPI_IN_PLACE) return {address, elements, type};
  return {byte_at(*this, offset * layout_of(type).extent), elements, type};
}

Signature Buffer::element() const {
  return layout_of(type).signature;
}

std::int64_t Buffer::bytes() const {
  return count == 0 ? 0 : count * layout_of(type).signature.bytes();
}

bool Buffer::check(const char* role) const {
  if (count < 0) refuse(text({"was given the negative ", role, " count ", count}));
  if (address == MPI_IN_PLACE) {
    refuse(text({"cannot take MPI_IN_PLACE as this rank's ", role,
                 " buffer\nIn a collective that has a root, only the root may pass it."}));
  }
  if (bytes() == 0) return true;
  const auto wanted = [this] { return element().times(count).describe(); };
  if (address == nullptr && layout_of(type).true_start == 0) {
    refuse(text({"was given a null ", role, " buffer for ", wanted(),
                 "\nThe data() of an empty vector is null: give the vector its size first."}));
  }
  const auto* outside = static_cast<const char*>(first_byte_outside(*this));
  if (outside == nullptr) return true;
  const auto [start, end] = span_of(*this);
  blame(Kind::out_of_bounds, text({"is to ", role, " ", wanted(), ", but the buffer ends after ",
                                   std::int64_t{outside - byte_at(*this, start)}, " of those ",
                                   end - start, " bytes\n", advice_on_overrun(outside)}));
  return false;
}

bool Buffer::is_alive() const {
  return bytes() == 0 || first_byte_outside(*this) == nullptr;
}

bool Buffer::overlaps(const Buffer& other) const {
  if (bytes() == 0 || other.bytes() == 0) return false;
  if (layout_of(type).has_gaps() || layout_of(other.type).has_gaps()) return false;
  const Span mine = span_of(*this);
  const Span theirs = span_of(other);
  return byte_at(*this, mine.start) < byte_at(other, theirs.end) &&
         byte_at(other, theirs.start) < byte_at(*this, mine.end);
}

Bytes Buffer::pack() const {
  Bytes data(bytes());
  int position = 0;
  if (data.empty()) return data;
  checked(PMPI_Pack(address, count, type, data.data(), data.size(), &position, MPI_COMM_WORLD));
  return data;
}

void Buffer::unpack(const Bytes& data) const {
  if (data.empty()) return;
  const std::int64_t size = element().bytes();
  const int whole = data.size() / size;
  const auto unpack_into = [](const Buffer& target, const Bytes& source) {
    int position = 0;
    checked(PMPI_Unpack(source.data(), source.size(), &position, const_cast<void*>(target.address),
                        target.count, target.type, MPI_COMM_WORLD));
  };
  unpack_into(slice(0, whole), data);
  if (whole * size == std::ssize(data)) return;
  const Buffer last = slice(whole, 1);  // the message ends inside this element
  Bytes merged = last.pack();
  std::copy(data.begin() + whole * size, data.end(), merged.begin());
  unpack_into(last, merged);
}

Scratch::Scratch(const Buffer& like, const Bytes& data) : like_(like) {
  const auto [start, end] = span_of(like);
  shift_ = std::max<std::int64_t>(-start, 0);
  // An operator may copy whole elements, with the padding after the last.
  storage_.resize(shift_ + std::max<std::int64_t>(end, like.count * layout_of(like.type).extent));
  Buffer{address(), like.count, like.type}.unpack(data);
}

}  // namespace parlabs::mpiwatch

extern "C" int MPI_Type_free(MPI_Datatype* type) {
  using namespace parlabs::mpiwatch;
  const Call call("MPI_Type_free");
  after_pending_requests([freed = std::exchange(*type, MPI_DATATYPE_NULL)]() mutable {
    layouts.erase(freed);
    checked(PMPI_Type_free(&freed));
  });
  return MPI_SUCCESS;
}
