// Sends a crash to the handlers of the rank that was running. Under SimGrid each rank has its own
// copy of them, which alone knows that rank's code and call, but a process has room for one.
#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <simgrid/actor.h>

#include <array>
#include <csignal>
#include <exception>

#include "driver/exit_status.hpp"
#include "driver/faults.hpp"
#include "driver/record.hpp"
#include "mpiwatch/transport/simgrid.hpp"
#include "mpiwatch/transport/transport.hpp"

[[gnu::visibility("hidden")]] extern void* __dso_handle;
extern "C" [[noreturn]] void __real_exit(int status);

namespace parlabs::mpiwatch::transport {
namespace {

// SimGrid aborts at a call that it does not implement, which is no fault of the student's.
void stop_if_simgrid_gave_up() {
  std::array<void*, 16> frames{};
  backtrace(frames.data(), frames.size());
  bool gave_up = false;
  std::string_view function = "this call";
  for (void* frame : frames) {
    Dl_info symbol{};
    if (frame == nullptr || dladdr(static_cast<char*>(frame) - 1, &symbol) == 0) continue;
    const std::string_view name = symbol.dli_sname != nullptr ? symbol.dli_sname : "";
    gave_up = gave_up || name == "xbt_abort";
    if (name.starts_with("MPI_") || name.starts_with("PMPI_"))
      function = name.substr(name.find('M'));
  }
  if (gave_up) give_up_at(function);
}

struct Handlers {
  void (*before_abort)() = stop_if_simgrid_gave_up;
  std::array<void (*)(int, siginfo_t*, void*), NSIG> on_signal{};
  std::terminate_handler on_terminate = nullptr;
} own_handlers;

const Handlers& running_handlers() {
  const void* handlers = sg_actor_self_get_pid() > 0 ? sg_actor_self_get_data() : nullptr;
  return handlers != nullptr ? *static_cast<const Handlers*>(handlers) : own_handlers;
}

}  // namespace

void give_up_at(std::string_view what) {
  record::error(Kind::unsupported,
                "SimGrid, which times MPI programs, cannot run " + std::string(what),
                {{.stack = current_stack()}});
  record::abandon();
}

void keep_fault_handlers() {
  sg_actor_self_set_data(&own_handlers);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, position_signal}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    own_handlers.on_signal[signal] = action.sa_sigaction;
    action.sa_sigaction = [](int raised, siginfo_t* info, void* context) {
      if (raised == SIGABRT) running_handlers().before_abort();
      running_handlers().on_signal[raised](raised, info, context);
    };
    sigaction(signal, &action, nullptr);
  }
  own_handlers.on_terminate = std::set_terminate([] { running_handlers().on_terminate(); });
}

}  // namespace parlabs::mpiwatch::transport

// SimGrid's files only count bytes, and would give a program other data than it wrote.
extern "C" int PMPI_File_open(MPI_Comm /*comm*/, const char* /*name*/, int /*mode*/,
                              MPI_Info /*info*/, MPI_File* /*file*/) {
  parlabs::mpiwatch::transport::give_up_at("MPI_File_open");
}

// The linker sends the student's exit() here, so that this rank's exit handlers run first.
extern "C" [[noreturn]] void __wrap_exit(int status) {
  parlabs::record::measure(parlabs::exit_status_measure, status);
  abi::__cxa_finalize(&__dso_handle);
  __real_exit(status);
}
