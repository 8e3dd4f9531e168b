// Turns the reports of AddressSanitizer and UndefinedBehaviorSanitizer into findings.
// Both carry on after a report, so one run decides the output and the memory safety.
#include <sanitizer/asan_interface.h>

#include <array>
#include <cstdio>
#include <string_view>

#include "driver/poisoned.hpp"
#include "driver/record.hpp"

extern "C" void __ubsan_get_current_report_data(const char** kind, const char** message,
                                                const char** file, unsigned* line, unsigned* column,
                                                char** address);

namespace parlabs {
namespace {

using Text = std::array<char, 512>;

// Says where `address` lies against the block that it missed.
void describe_miss(Text& text, const char* access, char* address) {
  std::array<char, 64> name{};
  void* block = nullptr;
  std::size_t size = 0;
  __asan_locate_address(address, name.data(), name.size(), &block, &size);
  const std::ptrdiff_t offset = address - static_cast<char*>(block);
  const std::size_t width = __asan_get_report_access_size();
  if (block == nullptr) {
    std::snprintf(text.data(), text.size(), "%s of %zu bytes outside any array", access, width);
  } else {
    std::snprintf(text.data(), text.size(),
                  "%s of %zu bytes at byte %td of an array of %zu bytes\n"
                  "Check the first and the last index, and the smallest sizes.",
                  access, width, offset, size);
  }
}

void report_address_error(const char* /*sanitizer_text*/) {
  const std::string_view error = __asan_get_report_description();
  const char* access = __asan_get_report_access_type() != 0 ? "write" : "read";
  const auto address = reinterpret_cast<std::uint64_t>(__asan_get_report_address());
  if (report_poisoned != nullptr && report_poisoned(access, address)) return;
  Text text{};
  Kind kind = Kind::undefined;
  if (error == "container-overflow") {
    kind = Kind::out_of_bounds;
    std::snprintf(
        text.data(), text.size(),
        "%s past the size of a vector\nreserve() makes room but no elements: resize() does.",
        access);
  } else if (error.ends_with("overflow") || error.ends_with("underflow") ||
             error == "unknown-crash") {
    kind = Kind::out_of_bounds;
    describe_miss(text, access, static_cast<char*>(__asan_get_report_address()));
  } else if (error == "use-after-poison") {
    kind = Kind::out_of_bounds;
    std::snprintf(text.data(), text.size(),
                  "%s outside managed or pinned memory, or after it was freed", access);
  } else if (error.find("use-after") != std::string_view::npos) {
    kind = Kind::out_of_bounds;
    std::snprintf(text.data(), text.size(), "%s of memory that was freed or went out of scope",
                  access);
  } else if (error == "allocation-size-too-big" || error == "out-of-memory") {
    kind = Kind::limit;
    std::snprintf(text.data(), text.size(), "an allocation was too large to grant");
  } else {
    std::snprintf(text.data(), text.size(), "invalid use of memory: %s", error.data());
  }
  record::error(kind, text.data(), {{.stack = current_stack()}});
}

[[gnu::constructor]] void listen_to_address_sanitizer() {
  __asan_set_error_report_callback(report_address_error);
}

}  // namespace
}  // namespace parlabs

extern "C" void __ubsan_on_report() {
  using namespace parlabs;
  const char* kind = nullptr;
  const char* message = nullptr;
  const char* file = nullptr;
  unsigned line = 0;
  unsigned column = 0;
  char* address = nullptr;
  __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
  Text text{};
  std::snprintf(text.data(), text.size(), "undefined behaviour: %s", message);
  const bool bounds = std::string_view(kind) == "out-of-bounds-index";
  record::error(bounds ? Kind::out_of_bounds : Kind::undefined, text.data(),
                {{.stack = current_stack()}});
}

// Leaks are not graded, and Open MPI has its own. The driver handles signals, and the judge
// resolves addresses, so the sanitizers' own text is dropped.
extern "C" const char* __asan_default_options() {
  return "halt_on_error=0:detect_leaks=0:quarantine_size_mb=8:symbolize=0:malloc_context_size=0:"
         "max_allocation_size_mb=1024:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
         "redzone=128:log_path=sanitizer";
}

extern "C" const char* __ubsan_default_options() {
  return "symbolize=0:log_path=sanitizer";
}
