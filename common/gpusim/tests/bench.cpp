#include "gpusim/tests/bench.hpp"

#include <fstream>
#include <sstream>

namespace parlabs::gpusim {
namespace {

std::string text_of(const std::string& path) {
  std::ostringstream text;
  if (!(text << std::ifstream(path).rdbuf())) throw std::runtime_error("cannot read " + path);
  return text.str();
}

}  // namespace

std::string source_of(const std::string& name) {
  return text_of(KERNEL_FOLDER "/" + name + ".cu");
}

std::string ptx_of(const std::string& name, const std::string& compiler) {
  return text_of(PTX_FOLDER "/" + name + "." + compiler + ".ptx");
}

std::string describe(const LaunchReport& report) {
  std::ostringstream text;
  for (const Finding& finding : report.findings) {
    text << name_of(finding.kind) << (finding.severity == Severity::hint ? " hint: " : ": ")
         << finding.message << '\n';
    for (const auto& [note, line] : finding.places) text << line.number << ": " << note << '\n';
  }
  return text.str();
}

std::uint64_t Bench::unwritten(std::size_t bytes) {
  return simulator_.memory().allocate(bytes)->address;
}

std::uint64_t Bench::zeros(std::size_t bytes) {
  const std::uint64_t address = unwritten(bytes);
  simulator_.fill(on_device(address), 0, bytes);
  return address;
}

LaunchReport Bench::launch(const std::string& kernel, Dim3 grid, Dim3 block,
                           const std::vector<std::uint64_t>& arguments,
                           std::uint64_t shared_bytes) {
  const Function* function = module_.kernel(kernel);
  if (function == nullptr) throw std::invalid_argument("there is no kernel " + kernel);
  const std::string bytes(reinterpret_cast<const char*>(arguments.data()), 8 * arguments.size());
  return simulator_.launch({module_, *function, grid, block, shared_bytes, bytes});
}

}  // namespace parlabs::gpusim
