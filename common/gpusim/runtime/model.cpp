// The driver's model of a CUDA part: one host thread, and arguments in device memory.
#include "driver/model.hpp"

#include <csignal>

#include "driver/entry.hpp"
#include "driver/poisoned.hpp"
#include "driver/record.hpp"
#include "gpusim/driver.hpp"
#include "gpusim/runtime/calls.hpp"
#include "gpusim/runtime/costs.hpp"

namespace parlabs {
namespace gpusim {
namespace {

struct sigaction drivers_action {};

void on_segmentation_fault(int signal, siginfo_t* info, void* state) {
  const auto address = reinterpret_cast<std::uint64_t>(info->si_addr);
  if (!context().simulator.memory().is_device_address(address)) {
    return drivers_action.sa_sigaction(signal, info, state);
  }
  record::error(Kind::crash,
                "a device pointer is used on the host\n"
                "Only kernels can follow it. The host reaches that memory through cudaMemcpy and "
                "cudaMemset, and frees it with cudaFree.",
                {{.stack = current_stack()}});
  record::abandon();
}

void watch_for_device_pointers() {
  context();
  sigaction(SIGSEGV, nullptr, &drivers_action);
  struct sigaction action = drivers_action;
  action.sa_sigaction = on_segmentation_fault;
  sigaction(SIGSEGV, &action, nullptr);
}

void hint_at_lost_printing() {
  const std::optional<Stack>& launch = context().unfinished.printing;
  if (!launch || !whole_program_seconds()) return;
  record::hint(Kind::unfinished,
               "the program ends without waiting for a kernel that prints\n"
               "On a GPU its printing would be lost. Call cudaDeviceSynchronize after the launch.",
               {{.stack = *launch}});
}

}  // namespace

DeviceArray::DeviceArray(const Value& value)
    : region_(context().simulator.memory().allocate(value.bytes.size())),
      element_size_(value.element_size) {
  if (region_ == nullptr) throw std::bad_alloc();
  Simulator& simulator = context().simulator;
  // The simulator's own poison is the same as an output's, and counts as never written.
  if (element_size_ % 4 == 0 &&
      value.bytes == std::string_view(region_->bytes.data(), region_->size)) {
    return;
  }
  simulator.copy({region_, region_->address}, {nullptr, address_of(value.bytes.data())},
                 region_->size);
}

DeviceArray::~DeviceArray() {
  if (region_ != nullptr) context().simulator.release(*region_);
}

void* DeviceArray::pointer() const {
  return reinterpret_cast<void*>(region_->address);
}

Value DeviceArray::contents() const {
  if (region_->bytes) return {region_->bytes.data(), region_->size / element_size_, element_size_};
  record::error(Kind::crash, "cudaFree was called on the output\nIt belongs to the caller.");
  record::abandon();
}

}  // namespace gpusim

void model::start(int& /*argc*/, char**& /*argv*/) {
  report_poisoned = [](const char* access, std::uint64_t address) {
    return gpusim::context().unfinished.report(access, address);
  };
}

int model::join(int /*workers*/) {
  // Not in start(), after which the driver installs its own handlers.
  [[maybe_unused]] static const bool watching = (gpusim::watch_for_device_pointers(), true);
  return 0;
}

void model::begin_region() {
  gpusim::last_error = gpusim::context().faults.code = cudaSuccess;
  gpusim::context().reported.clear();
}

void model::end_region() {
  gpusim::hint_at_lost_printing();
  gpusim::context().unfinished.finish();
  gpusim::record_call_costs();
}

void model::leave() {}
void model::stop() {}

}  // namespace parlabs
