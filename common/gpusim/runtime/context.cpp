#include "gpusim/runtime/context.hpp"

#include "driver/record.hpp"
#include "gpusim/runtime/fat_binary.hpp"

namespace parlabs::gpusim {

Context& context() {
  // It is needed before the program's global variables are made, and after they are gone.
  static Context& only = *new Context;
  return only;
}

const Module& module_of(Image& image) {
  try {
    if (image.module == nullptr) image.module = &context().simulator.load(ptx_in(image.bytes));
    return *image.module;
  } catch (const Unsupported& construct) {
    lack(construct.what());
  } catch (const Malformed& fault) {
    lack(std::string("a way to read this file's PTX (") + fault.what() + ")");
  }
}

bool is_cuda_13() {
  const auto& entities = context().entities;
  return !entities.empty() && module_of(*entities.begin()->second.image).major_version >= 9;
}

cudaError_t fail(cudaError_t code, Kind kind, const std::string& message) {
  record::error(kind, message, {{.stack = current_stack()}});
  return context().last_error = code;
}

void lack(const std::string& what) {
  record::error(Kind::unsupported, "the simulator lacks " + what, {{.stack = current_stack()}});
  record::abandon();
}

}  // namespace parlabs::gpusim
