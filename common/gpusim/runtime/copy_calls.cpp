// The runtime calls that copy and set memory. Each is one case of a box of rows.
#include <optional>

#include "driver/record.hpp"
#include "gpusim/runtime/calls.hpp"

namespace parlabs::gpusim {
namespace {

// One side of a copy: the first byte, and the distances between rows and between slices.
struct Rows {
  const void* first;
  std::size_t pitch = SIZE_MAX;
  std::size_t slice = 0;

  std::uint64_t at(std::size_t row, std::size_t depth) const {
    return address_of(first) + row * pitch + depth * slice;
  }
};

struct Copy {
  Rows to;
  Rows from;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

Rows rows_of(cudaPitchedPtr box, cudaPos corner = {}) {
  const Rows whole{box.ptr, box.pitch, box.pitch * box.ysize};
  return {reinterpret_cast<void*>(whole.at(corner.y, corner.z) + corner.x), whole.pitch,
          whole.slice};
}

bool is_empty(cudaExtent extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

// From the first byte to the last, or SIZE_MAX.
std::size_t span_of(const Rows& rows, cudaExtent extent) {
  const auto product = [](double count, double distance) { return (count - 1) * distance; };
  const double span =
      product(extent.height, rows.pitch) + product(extent.depth, rows.slice) + extent.width;
  return span < 0x1p53 ? static_cast<std::size_t>(span) : SIZE_MAX;
}

bool host_can_use(Place place) {
  return place.region == nullptr || place.region->host_visible;
}

void check_range(const std::string& role, Place place, std::size_t size) {
  if (place.address == 0)
    fail(cudaErrorInvalidValue, Kind::invalid_call, role + " is a null pointer");
  if (place.region == nullptr || place.region->holds(place.address, size)) return;
  if (!place.region->bytes)
    fail(cudaErrorInvalidValue, Kind::out_of_bounds, role + " has been freed");
  const auto offset = static_cast<std::int64_t>(place.address - place.region->address);
  fail(cudaErrorInvalidValue, Kind::out_of_bounds,
       role + " has " + std::to_string(place.region->size) + " bytes, too few for " +
           std::to_string(size) + " from byte " + std::to_string(offset) +
           "\nSizes are in bytes: the number of elements times sizeof one.");
}

// CUDA refuses host memory in place of the device's. The other way round it calls the result
// undefined, and makes the copy that the pointers imply.
void check_side(const std::string& role, Place place, bool said_to_be_on_device) {
  const bool device_can_use =
      place.region != nullptr || context().faults.is_registered(place.address);
  if (said_to_be_on_device ? device_can_use : host_can_use(place)) return;
  const bool is_a_variable =
      context().images.entities.contains(reinterpret_cast<void*>(place.address));
  const std::string advice = is_a_variable
                                 ? "For a __constant__ or __device__ variable, use "
                                   "cudaMemcpyToSymbol or cudaMemcpyFromSymbol."
                                 : "The destination comes first, and a device pointer goes without "
                                   "&. A copy's last argument must agree with both pointers.";
  record::error(Kind::invalid_call,
                role + " is " + (said_to_be_on_device ? "host" : "device") +
                    " memory, but the call needs " + (said_to_be_on_device ? "device" : "host") +
                    " memory there\n" + advice,
                {{.stack = current_stack()}});
  if (said_to_be_on_device) throw Failure{cudaErrorInvalidValue};
}

Place checked(const std::string& role, const Rows& rows, cudaExtent extent,
              std::optional<bool> said_to_be_on_device) {
  if (extent.width > rows.pitch) {
    fail(cudaErrorInvalidPitchValue, Kind::invalid_call,
         role + " has a pitch of " + std::to_string(rows.pitch) + ", less than the width of " +
             std::to_string(extent.width) + "\nBoth are in bytes.");
  }
  const Place place = place_of(rows.first);
  check_range(role, place, span_of(rows, extent));
  if (said_to_be_on_device) check_side(role, place, *said_to_be_on_device);
  return place;
}

[[noreturn]] void fail_as_no_direction() {
  fail(cudaErrorInvalidMemcpyDirection, Kind::invalid_call,
       "this call cannot copy in the direction that its last argument gives");
}

// `stream` is that of an Async call.
void copy(const Copy& asked, std::optional<cudaStream_t> stream) {
  const auto& [to, from, extent, kind] = asked;
  if (stream) stream_of(*stream);
  if (is_empty(extent)) return;
  if (kind > cudaMemcpyDefault) fail_as_no_direction();
  const auto says_device = [&asked](cudaMemcpyKind one_way) -> std::optional<bool> {
    if (asked.kind == cudaMemcpyDefault) return std::nullopt;
    return asked.kind == one_way || asked.kind == cudaMemcpyDeviceToDevice;
  };
  const Place target =
      checked("the copy's destination", to, extent, says_device(cudaMemcpyHostToDevice));
  const Place source =
      checked("the copy's source", from, extent, says_device(cudaMemcpyDeviceToHost));
  Context& state = context();
  for (std::size_t depth = 0; depth < extent.depth; ++depth) {
    for (std::size_t row = 0; row < extent.height; ++row) {
      state.simulator.copy({target.region, to.at(row, depth)}, {source.region, from.at(row, depth)},
                           extent.width);
    }
  }
  const std::size_t size = extent.width * extent.height * extent.depth;
  if (host_can_use(target) != host_can_use(source)) {
    (host_can_use(target) ? state.bytes_to_host : state.bytes_to_device) += size;
  }
  // An Async copy from or to the host's ordinary memory may wait all the same.
  if (!stream || target.region == nullptr || source.region == nullptr) {
    state.unfinished.finish();
  } else if (host_can_use(target) && !host_can_use(source) && span_of(to, extent) == size) {
    const std::uint64_t first = target.address - target.region->address;
    state.unfinished.add(*target.region, first, first + size, current_stack());
  }
  if (fails_as_planned(Fallible::copy)) throw Failure{cudaErrorInvalidValue};
}

cudaError_t serve_copy(const Copy& asked, std::optional<cudaStream_t> stream = std::nullopt) {
  return serve([&] { copy(asked, stream); });
}

cudaError_t serve_box_copy(const cudaMemcpy3DParms& box, std::optional<cudaStream_t> stream) {
  if (box.srcArray != nullptr || box.dstArray != nullptr)
    lack("CUDA arrays, which are for textures");
  return serve_copy(
      {rows_of(box.dstPtr, box.dstPos), rows_of(box.srcPtr, box.srcPos), box.extent, box.kind},
      stream);
}

cudaError_t serve_peer_copy(void* to, int to_device, const void* from, int from_device, size_t size,
                            cudaStream_t stream) {
  return serve([&] {
    require_device(to_device);
    require_device(from_device);
    copy({{to}, {from}, {size, 1, 1}, cudaMemcpyDeviceToDevice}, stream);
  });
}

// A variable is on the device, so `with_host` is the only other direction.
cudaError_t serve_symbol_copy(Copy asked, std::size_t offset, cudaMemcpyKind with_host,
                              std::optional<cudaStream_t> stream = std::nullopt) {
  return serve([&] {
    const void*& symbol = with_host == cudaMemcpyHostToDevice ? asked.to.first : asked.from.first;
    symbol = reinterpret_cast<void*>(variable_of(symbol).address + offset);
    if (asked.kind != with_host && asked.kind != cudaMemcpyDeviceToDevice &&
        asked.kind != cudaMemcpyDefault) {
      fail_as_no_direction();
    }
    copy(asked, stream);
  });
}

cudaError_t serve_fill(const Rows& rows, int byte, cudaExtent extent, cudaStream_t stream) {
  return serve([&] {
    stream_of(stream);
    if (is_empty(extent)) return;
    const Place target = checked("cudaMemset's array", rows, extent, true);
    if (target.region == nullptr) lack("cudaMemset of registered memory");
    if (target.region->host_visible) context().unfinished.finish();
    for (std::size_t depth = 0; depth < extent.depth; ++depth) {
      for (std::size_t row = 0; row < extent.height; ++row) {
        context().simulator.fill({target.region, rows.at(row, depth)}, byte, extent.width);
      }
    }
  });
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs::gpusim;

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return serve_copy({{to}, {from}, {size, 1, 1}, kind});
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return serve_copy({{to}, {from}, {size, 1, 1}, kind}, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return serve_copy({{to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind});
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return serve_copy({{to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind}, stream);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return serve_box_copy(*copy, std::nullopt);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return serve_box_copy(*copy, stream);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t size) {
  return serve_peer_copy(to, to_device, from, from_device, size, nullptr);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t size, cudaStream_t stream) {
  return serve_peer_copy(to, to_device, from, from_device, size, stream);
}

cudaError_t cudaMemset(void* to, int byte, size_t size) {
  return cudaMemsetAsync(to, byte, size);
}

cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t stream) {
  return serve_fill({to}, byte, {size, 1, 1}, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  return cudaMemset2DAsync(to, pitch, byte, width, height);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return serve_fill({to, pitch}, byte, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  return cudaMemset3DAsync(to, byte, extent);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
  return serve_fill(rows_of(to), byte, extent, stream);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return serve([&] { answer(pointer) = reinterpret_cast<void*>(variable_of(symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return serve([&] { answer(size) = variable_of(symbol).size; });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return serve_symbol_copy({{symbol}, {from}, {size, 1, 1}, kind}, offset, cudaMemcpyHostToDevice);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return serve_symbol_copy({{to}, {symbol}, {size, 1, 1}, kind}, offset, cudaMemcpyDeviceToHost);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return serve_symbol_copy({{symbol}, {from}, {size, 1, 1}, kind}, offset, cudaMemcpyHostToDevice,
                           stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return serve_symbol_copy({{to}, {symbol}, {size, 1, 1}, kind}, offset, cudaMemcpyDeviceToHost,
                           stream);
}
