// The runtime calls that allocate, describe and free memory.
#include "gpusim/runtime/calls.hpp"

namespace parlabs::gpusim {
namespace {

void* allocate(std::size_t size, cudaMemoryType type) {
  if (size == 0) return nullptr;
  if (fails_as_planned(Fallible::allocation)) throw Failure{cudaErrorMemoryAllocation};
  Context& state = context();
  const Region* region =
      size > device_bytes - state.allocated_bytes
          ? nullptr
          : state.simulator.memory().allocate(size, type != cudaMemoryTypeDevice);
  if (region == nullptr) {
    fail(cudaErrorMemoryAllocation, Kind::limit,
         "the device has no room for " + std::to_string(size) +
             " bytes\nThe simulated GPU holds 2 GB, and at most 1 GB in one allocation.");
  }
  void* pointer = reinterpret_cast<void*>(region->address);
  state.allocations[pointer] = type;
  state.allocated_bytes += size;
  ++state.allocations_left;
  return pointer;
}

// An allocation may wait for the device, and so programs rely on it.
cudaError_t serve_allocation(void** pointer, std::size_t size, cudaMemoryType type) {
  return serve_after_waiting([&] {
    answer(pointer) = nullptr;
    *pointer = allocate(size, type);
  });
}

cudaPitchedPtr allocate_rows(cudaExtent extent) {
  constexpr std::size_t alignment = 512;
  const std::size_t pitch = (extent.width + alignment - 1) / alignment * alignment;
  std::size_t size = 0;
  if (pitch < extent.width || __builtin_mul_overflow(pitch, extent.height, &size) ||
      __builtin_mul_overflow(size, extent.depth, &size)) {
    size = SIZE_MAX;
  }
  return {allocate(size, cudaMemoryTypeDevice), pitch, extent.width, extent.height};
}

cudaMemoryType type_of(const Region& region) {
  const auto found = context().allocations.find(reinterpret_cast<void*>(region.address));
  if (found != context().allocations.end()) return found->second;
  return region.host_visible ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
}

cudaMemoryType type_at(const void* pointer) {
  const auto [region, address] = place_of(pointer);
  if (region != nullptr && region->holds(address, 1)) return type_of(*region);
  return context().faults.is_registered(address) ? cudaMemoryTypeHost : cudaMemoryTypeUnregistered;
}

void release(const void* pointer, bool as_pinned) {
  if (pointer == nullptr) return;
  Context& state = context();
  Region* region = state.simulator.memory().nearest(address_of(pointer));
  if (region == nullptr || region->address != address_of(pointer) || !region->bytes ||
      !region->name.empty()) {
    fail(cudaErrorInvalidValue, Kind::invalid_call,
         "this pointer cannot be freed\nIt did not come from cudaMalloc or its kin, or it has been "
         "freed already.");
  }
  if ((type_of(*region) == cudaMemoryTypeHost) != as_pinned) {
    fail(cudaErrorInvalidValue, Kind::invalid_call,
         "this is the wrong call to free it\ncudaFreeHost goes with cudaMallocHost and "
         "cudaHostAlloc, and cudaFree with the others.");
  }
  if (state.allocations.erase(pointer) != 0) {  // else it is an argument that a driver made
    state.allocated_bytes -= region->size;
    --state.allocations_left;
  }
  state.simulator.release(*region);
}

// Where managed memory lies changes nothing here.
cudaError_t serve_advice(const void* pointer, std::size_t size) {
  return serve([&] {
    const auto [region, address] = place_of(pointer);
    if (type_at(pointer) == cudaMemoryTypeManaged && region->holds(address, size)) return;
    fail(cudaErrorInvalidValue, Kind::invalid_call,
         "this call is for managed memory\nAll of its bytes must come from cudaMallocManaged.");
  });
}

}  // namespace

void release_allocations() {
  for (const auto& allocations = context().allocations; !allocations.empty();) {
    release(allocations.begin()->first, allocations.begin()->second == cudaMemoryTypeHost);
  }
}

}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return serve_allocation(pointer, size, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  return serve([&] {
    stream_of(stream);
    answer(pointer) = nullptr;
    *pointer = allocate(size, cudaMemoryTypeDevice);
  });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return serve_after_waiting([&] {
    answer(pointer) = nullptr;
    const cudaPitchedPtr rows = allocate_rows({width, height, 1});
    *pointer = rows.ptr;
    answer(pitch) = rows.pitch;
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return serve_after_waiting([&] { answer(pointer) = allocate_rows(extent); });
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned /*flags*/) {
  return serve_allocation(pointer, size, cudaMemoryTypeManaged);
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return serve_allocation(pointer, size, cudaMemoryTypeHost);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned /*flags*/) {
  return cudaMallocHost(pointer, size);
}

cudaError_t cudaFree(void* pointer) {
  return serve_after_waiting([&] { release(pointer, false); });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return serve_after_waiting([&] {
    stream_of(stream);
    release(pointer, false);
  });
}

cudaError_t cudaFreeHost(void* pointer) {
  return serve_after_waiting([&] { release(pointer, true); });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned /*flags*/) {
  return serve([&] {
    if (pointer == nullptr || size == 0 || place_of(pointer).region != nullptr) {
      fail(cudaErrorInvalidValue, Kind::invalid_call,
           "this call needs some of the host's own memory");
    }
    if (context().faults.is_registered(address_of(pointer), size)) {
      fail(cudaErrorHostMemoryAlreadyRegistered, Kind::invalid_call,
           "some of this memory is registered already");
    }
    context().faults.registered[address_of(pointer)] = size;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return serve_after_waiting([&] {
    if (context().faults.registered.erase(address_of(pointer)) != 0) return;
    fail(cudaErrorHostMemoryNotRegistered, Kind::invalid_call, "this pointer was not registered");
  });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
  return serve([&] {
    if (type_at(on_host) != cudaMemoryTypeHost) {
      fail(cudaErrorInvalidValue, Kind::invalid_call,
           "this call is for pinned memory\nAllocate it with cudaHostAlloc.");
    }
    answer(on_device) = on_host;
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return serve([&] {
    if (available != nullptr) *available = device_bytes - context().allocated_bytes;
    if (total != nullptr) *total = device_bytes;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return serve([&] {
    constexpr int no_device = -2;
    const cudaMemoryType type = type_at(pointer);
    const bool known = type != cudaMemoryTypeUnregistered;
    void* same = const_cast<void*>(pointer);
    answer(attributes) = {type, known ? 0 : no_device, known ? same : nullptr,
                          type == cudaMemoryTypeDevice ? nullptr : same};
  });
}

// CUDA 13 changed the arguments of the next two, but not those that are read here.
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int /*device*/,
                                 cudaStream_t /*stream*/) {
  return serve_advice(pointer, size);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise /*advice*/,
                          int /*device*/) {
  return serve_advice(pointer, size);
}

extern "C" cudaError_t cudaMemPrefetchAsync_v2(const void* pointer, size_t size) {
  return serve_advice(pointer, size);
}

extern "C" cudaError_t cudaMemAdvise_v2(const void* pointer, size_t size) {
  return serve_advice(pointer, size);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t /*stream*/, void* pointer, size_t size,
                                     unsigned /*flags*/) {
  return serve_advice(pointer, size);
}
