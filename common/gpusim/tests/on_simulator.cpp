// The bench on the simulator.
#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

Place on_host(const void* bytes) {
  return {nullptr, reinterpret_cast<std::uint64_t>(bytes)};
}

}  // namespace

struct Bench::Device {
  Device(const std::string& ptx, std::uint64_t work_limit)
      : simulator(work_limit), module(simulator.load(ptx)) {}

  Place at(std::uint64_t address) { return {simulator.memory().nearest(address), address}; }

  Simulator simulator;
  const Module& module;
};

Bench::Bench(const std::string& ptx, std::uint64_t work_limit)
    : device_(std::make_unique<Device>(ptx, work_limit)) {}

Bench::~Bench() = default;

std::uint64_t Bench::unwritten(std::size_t bytes) {
  return device_->simulator.memory().allocate(bytes)->address;
}

std::uint64_t Bench::zeros(std::size_t bytes) {
  const std::uint64_t address = unwritten(bytes);
  device_->simulator.fill(device_->at(address), 0, bytes);
  return address;
}

void Bench::copy_in(std::uint64_t to, const void* from, std::size_t bytes) {
  device_->simulator.copy(device_->at(to), on_host(from), bytes);
}

void Bench::copy_out(void* to, std::uint64_t from, std::size_t bytes) {
  device_->simulator.copy(on_host(to), device_->at(from), bytes);
}

const std::vector<SourceLine>& Bench::lines() const {
  return device_->module.program.lines;
}

LaunchReport Bench::launch(const std::string& kernel, Dim3 grid, Dim3 block,
                           std::vector<std::uint64_t> arguments, std::uint64_t shared_bytes) {
  const Function* function = device_->module.kernel(kernel);
  if (function == nullptr) throw std::invalid_argument("there is no kernel " + kernel);
  const std::string bytes(reinterpret_cast<const char*>(arguments.data()), 8 * arguments.size());
  return device_->simulator.launch({device_->module, *function, grid, block, shared_bytes, bytes});
}

}  // namespace parlabs::gpusim
