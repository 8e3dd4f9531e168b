#include "gpusim/runtime/session.hpp"

#include <csignal>

#include "driver/entry.hpp"
#include "driver/poisoned.hpp"
#include "driver/record.hpp"
#include "gpusim/driver.hpp"
#include "gpusim/runtime/calls.hpp"
#include "gpusim/runtime/costs.hpp"
#include "gpusim/runtime/profiling.hpp"

namespace parlabs::gpusim {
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

void open_session() {
  report_poisoned = [](const char* access, std::uint64_t address) {
    return context().unfinished.report(access, address);
  };
}

void chain_fault_handler() {
  [[maybe_unused]] static const bool watching = (watch_for_device_pointers(), true);
}

void begin_region() {
  last_error = context().faults.code = cudaSuccess;
  context().reported.clear();
}

void end_region() {
  hint_at_lost_printing();
  context().unfinished.finish();
  record_call_costs();
  record_final_profile();
}

}  // namespace parlabs::gpusim
