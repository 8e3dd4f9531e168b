#include "mpiwatch/calls/call.hpp"

#include <array>

#include "driver/exit_status.hpp"
#include "driver/record.hpp"
#include "mpiwatch/calls/costs.hpp"
#include "mpiwatch/calls/phase.hpp"
#include "mpiwatch/calls/pointee.hpp"
#include "mpiwatch/calls/repetition.hpp"
#include "mpiwatch/calls/requests.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch {
namespace {

Place current_place;

std::string explain_error(int status) {
  std::array<char, MPI_MAX_ERROR_STRING> words{};
  int length = 0;
  PMPI_Error_string(status, words.data(), &length);
  std::string explanation = words.data();
  int error_class = 0;
  PMPI_Error_class(status, &error_class);
  if (error_class == MPI_ERR_TYPE) {
    explanation += "\nA datatype of your own needs MPI_Type_commit before it is used.";
  } else if (error_class == MPI_ERR_OP) {
    explanation += "\nThe built-in operators work on built-in number types only.";
  }
  return explanation;
}

template <class Handle>
void on_library_error(Handle* /*handle*/, int* status, ...) {
  record::error(Kind::invalid_call, "MPI refused a call: " + explain_error(*status),
                {{.note = text({"rank ", world_rank(), " calls"}), .stack = current_stack()}});
  record::abandon();
}

}  // namespace

Call::Call(const char* function, void* return_address) : outer_(current_place) {
  if (thread_watch != nullptr) thread_watch->enter(function, return_address);
  pause_proof();
  current_place = {function, stack_of(return_address).frames[0], world_rank()};
  if (program_phase != ProgramPhase::running) report_untimely_call();
  check_freed_send();
  transport::charge_computation();
  started_ = transport::virtual_seconds();
  transport::note_call(current_place);
}

Call::~Call() {
  transport::charge_computation();  // what follows comes after all that the call waited for
  count_time(current_place, transport::virtual_seconds() - started_);
  current_place = outer_;
  transport::note_call(outer_);
  forget_pointees();
  if (!outer_.is_call()) resume_proof();
  if (thread_watch != nullptr) thread_watch->leave();
}

const Place& Call::current() {
  return current_place;
}

void blame(Kind kind, const std::string& problem) {
  report(kind, text({current_place.function, " ", problem}), {{current_place, "calls"}});
}

void refuse(const std::string& problem) {
  blame(Kind::invalid_call, problem);
  record::abandon();
}

void refuse(const std::string& problem, const Remark& cause) {
  report(Kind::invalid_call, text({current_place.function, " ", problem}),
         {{current_place, "calls"}, cause});
  record::abandon();
}

int checked(int status) {
  if (status != MPI_SUCCESS) refuse("failed: " + explain_error(status));
  return status;
}

void report_errors_of(MPI_Comm comm) {
  static MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  if (handler == MPI_ERRHANDLER_NULL) PMPI_Comm_create_errhandler(on_library_error, &handler);
  PMPI_Comm_set_errhandler(comm, handler);
}

void report_errors_of(MPI_Win window) {
  static MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  if (handler == MPI_ERRHANDLER_NULL) PMPI_Win_create_errhandler(on_library_error, &handler);
  PMPI_Win_set_errhandler(window, handler);
}

}  // namespace parlabs::mpiwatch

extern "C" int MPI_Abort(MPI_Comm /*comm*/, int code) {
  using namespace parlabs;
  const mpiwatch::Call call("MPI_Abort");
  mpiwatch::blame(Kind::crash, mpiwatch::text({"ended the program, with code ", code}));
  record::measure(exit_status_measure, code);
  record::abandon();
}

extern "C" double MPI_Wtime() {
  const parlabs::mpiwatch::Call call("MPI_Wtime");
  parlabs::mpiwatch::give_up_proof();
  return parlabs::mpiwatch::transport::read_clock();
}
