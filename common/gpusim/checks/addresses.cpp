// Says why the machine refused an access.
#include "gpusim/checks/checkers.hpp"

namespace parlabs::gpusim {
namespace {

class AddressChecker : public Observer {
 public:
  explicit AddressChecker(Findings& findings) : findings_(findings) {}

  void refused(const BadAccess& access) override {
    const Instruction& instruction = access.step.instruction;
    const Region* region = access.nearest;
    const bool misaligned = region != nullptr && region->holds(access.address, instruction.size);
    const Kind kind = misaligned ? Kind::undefined : Kind::out_of_bounds;
    if (!findings_.wants(kind, Severity::error, instruction.line)) return;

    const std::string actor =
        findings_.thread_name(access.step.warp.thread(access.lane)) + " " + verb_of(instruction);
    const auto report = [&](const std::string& what, const std::string& target,
                            const std::string& advice) {
      findings_.add(kind, Severity::error, what, advice,
                    {{actor + " " + target, instruction.line}});
    };
    if (region == nullptr) {
      constexpr std::uint64_t low_addresses = 1 << 20;
      return report(access.address < low_addresses ? "a null pointer in a kernel"
                                                   : "a host pointer in a kernel",
                    "through it",
                    "A kernel can use only device memory: allocate it with cudaMalloc, and copy "
                    "with cudaMemcpy.");
    }
    const auto offset = static_cast<std::int64_t>(access.address - region->address);
    if (!region->bytes && access.address - region->address < region->size) {
      return report("use of device memory that was freed", "it",
                    "Call cudaFree after the last launch that needs the array.");
    }
    // The nearest array is then hardly the one that was meant.
    constexpr std::int64_t far = 1 << 15;
    const auto bytes = static_cast<std::int64_t>(region->size);
    if (!region->bytes || offset < -far || offset > 2 * bytes + far) {
      return report("access far outside any array", "there",
                    "Look for an index that is huge, that was never set, or that is unsigned and "
                    "went below 0.");
    }
    const std::string size = std::to_string(instruction.size);
    if (misaligned) {
      return report("misaligned access to " + region_name(*region),
                    size + " bytes at byte " + std::to_string(offset),
                    "An access of " + size + " bytes must start at a multiple of " + size + ".");
    }
    const std::int64_t element = instruction.type.bytes();
    const std::string target = instruction.size == element && offset % element == 0
                                   ? "element " + std::to_string(offset / element) + " of " +
                                         std::to_string(region->size / element)
                                   : size + " bytes at byte " + std::to_string(offset) + " of " +
                                         std::to_string(region->size);
    const bool is_dynamic = region->space == Space::shared && region->name.empty();
    report("access outside " + region_name(*region), target,
           is_dynamic ? "Its size in bytes is the launch's third argument: <<<blocks, threads, "
                        "bytes>>>."
                      : "Check the index in the first and the last thread, and in a last block "
                        "that is only partly filled.");
  }

 private:
  Findings& findings_;
};

}  // namespace

std::unique_ptr<Observer> check_addresses(Findings& findings) {
  return std::make_unique<AddressChecker>(findings);
}

}  // namespace parlabs::gpusim
