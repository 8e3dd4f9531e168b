// The runtime calls that allocate, copy and set memory. All of them are synchronous.
#include <optional>

#include "gpusim/runtime/context.hpp"

namespace parlabs::gpusim {
namespace {

Place place_of(const void* pointer) {
  const auto address = reinterpret_cast<std::uint64_t>(pointer);
  return {context().simulator.memory().nearest(address), address};
}

bool host_can_use(Place place) {
  return place.region == nullptr || place.region->host_visible;
}

cudaError_t allocate(void** pointer, std::size_t size, bool host_visible) {
  if (pointer == nullptr) {
    return fail(cudaErrorInvalidValue, Kind::invalid_call,
                "the first argument is null\nPass the address of your pointer, with &.");
  }
  *pointer = nullptr;
  if (size == 0) return cudaSuccess;
  const Region* region = context().simulator.memory().allocate(size, host_visible);
  if (region == nullptr) {
    return fail(cudaErrorMemoryAllocation, Kind::limit,
                "the device has no room for " + std::to_string(size) + " bytes");
  }
  *pointer = reinterpret_cast<void*>(region->address);
  return cudaSuccess;
}

cudaError_t release(void* pointer, bool as_pinned) {
  if (pointer == nullptr) return cudaSuccess;
  const auto address = reinterpret_cast<std::uint64_t>(pointer);
  Region* region = context().simulator.memory().nearest(address);
  if (region == nullptr || region->address != address || !region->bytes || !region->name.empty()) {
    return fail(cudaErrorInvalidValue, Kind::invalid_call,
                "this pointer cannot be freed\nIt did not come from cudaMalloc or its kin, or it "
                "has been freed already.");
  }
  if (context().pinned.contains(pointer) != as_pinned) {
    return fail(cudaErrorInvalidValue, Kind::invalid_call,
                "this is the wrong call to free it\ncudaFreeHost goes with cudaMallocHost and "
                "cudaHostAlloc, and cudaFree with the others.");
  }
  context().pinned.erase(pointer);
  context().simulator.release(*region);
  return cudaSuccess;
}

cudaError_t check_range(const std::string& role, Place place, std::size_t size) {
  if (place.address == 0) {
    return fail(cudaErrorInvalidValue, Kind::invalid_call, role + " is a null pointer");
  }
  if (place.region == nullptr || place.region->holds(place.address, size)) return cudaSuccess;
  if (!place.region->bytes) {
    return fail(cudaErrorInvalidValue, Kind::out_of_bounds, role + " has been freed");
  }
  const auto offset = static_cast<std::int64_t>(place.address - place.region->address);
  return fail(cudaErrorInvalidValue, Kind::out_of_bounds,
              role + " has " + std::to_string(place.region->size) + " bytes, too few for " +
                  std::to_string(size) + " from byte " + std::to_string(offset) +
                  "\nSizes are in bytes: the number of elements times sizeof one.");
}

cudaError_t check_side(const std::string& role, Place place, bool said_to_be_on_device) {
  if (said_to_be_on_device ? place.region != nullptr : host_can_use(place)) return cudaSuccess;
  return fail(cudaErrorInvalidValue, Kind::invalid_call,
              role + " is " + (said_to_be_on_device ? "host" : "device") +
                  " memory, but the call needs " + (said_to_be_on_device ? "device" : "host") +
                  " memory there\nThe destination comes first. A copy's last argument must agree "
                  "with both pointers.");
}

cudaError_t fail_as_no_direction() {
  return fail(cudaErrorInvalidMemcpyDirection, Kind::invalid_call,
              "this call cannot copy in the direction that its last argument gives");
}

// A variable is on the device, so `with_host` is the only other direction.
bool suits_a_variable(cudaMemcpyKind kind, cudaMemcpyKind with_host) {
  return kind == with_host || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault;
}

cudaError_t check(const std::string& role, Place place, std::size_t size,
                  std::optional<bool> said_to_be_on_device) {
  if (const cudaError_t error = check_range(role, place, size)) return error;
  return said_to_be_on_device ? check_side(role, place, *said_to_be_on_device) : cudaSuccess;
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return allocate(pointer, size, false);
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t /*stream*/) {
  return allocate(pointer, size, false);
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned /*flags*/) {
  return allocate(pointer, size, true);
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
  if (const cudaError_t error = allocate(pointer, size, true)) return error;
  context().pinned.insert(*pointer);
  return cudaSuccess;
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned /*flags*/) {
  return cudaMallocHost(pointer, size);
}

cudaError_t cudaFree(void* pointer) {
  return release(pointer, false);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) {
  return release(pointer, false);
}

cudaError_t cudaFreeHost(void* pointer) {
  return release(pointer, true);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  if (size == 0) return cudaSuccess;
  if (kind > cudaMemcpyDefault) return fail_as_no_direction();
  const auto says_device = [kind](cudaMemcpyKind one_way) -> std::optional<bool> {
    if (kind == cudaMemcpyDefault) return std::nullopt;
    return kind == one_way || kind == cudaMemcpyDeviceToDevice;
  };
  const Place target = place_of(to);
  const Place source = place_of(from);
  if (const cudaError_t error =
          check("the copy's destination", target, size, says_device(cudaMemcpyHostToDevice))) {
    return error;
  }
  if (const cudaError_t error =
          check("the copy's source", source, size, says_device(cudaMemcpyDeviceToHost))) {
    return error;
  }
  if (host_can_use(target) != host_can_use(source)) {
    (host_can_use(target) ? context().bytes_to_host : context().bytes_to_device) += size;
  }
  context().simulator.copy(target, source, size);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t /*stream*/) {
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemset(void* to, int byte, size_t size) {
  if (size == 0) return cudaSuccess;
  const Place target = place_of(to);
  if (const cudaError_t error = check("cudaMemset's array", target, size, true)) return error;
  context().simulator.fill(target, byte, size);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t /*stream*/) {
  return cudaMemset(to, byte, size);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  const auto entity = context().entities.find(symbol);
  if (entity != context().entities.end()) {
    if (const Region* found = module_of(*entity->second.image).variable(entity->second.name)) {
      *pointer = reinterpret_cast<void*>(found->address);
      return cudaSuccess;
    }
  }
  return fail(cudaErrorInvalidSymbol, Kind::invalid_call,
              "this is no __device__ or __constant__ variable\nPass the variable itself, without & "
              "or quotes.");
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  void* variable = nullptr;
  if (const cudaError_t error = cudaGetSymbolAddress(&variable, symbol)) return error;
  if (!suits_a_variable(kind, cudaMemcpyHostToDevice)) return fail_as_no_direction();
  return cudaMemcpy(static_cast<char*>(variable) + offset, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  void* variable = nullptr;
  if (const cudaError_t error = cudaGetSymbolAddress(&variable, symbol)) return error;
  if (!suits_a_variable(kind, cudaMemcpyDeviceToHost)) return fail_as_no_direction();
  return cudaMemcpy(to, static_cast<char*>(variable) + offset, size, kind);
}
