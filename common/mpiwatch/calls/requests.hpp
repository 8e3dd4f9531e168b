// This rank's operations from their start to their completion. A blocking call is a start and a
// wait.
#pragma once

#include <mpi.h>

#include <functional>
#include <span>

#include "mpiwatch/board/operation.hpp"
#include "mpiwatch/calls/buffer.hpp"

namespace parlabs::mpiwatch {

struct Request {
  Place place{};
  bool active = true;
  bool blocking = false;           // completed by the call that starts it
  Operation* operation = nullptr;  // on the board; null when there is nothing to wait for
  Buffer buffer{};                 // that the student must leave alone until completion
  bool writes = false;
  bool cancelled = false;
  std::function<void()> run{};  // a collective's, once every member has entered
  std::function<void(MPI_Status&)> finish{};
  std::function<void(Request&)> restart{};  // of a persistent request
};

// Makes a request for the current call. Its handle is of our own, and means nothing to the library.
Request& new_request(MPI_Request* handle);

// Null for MPI_REQUEST_NULL and for the library's own requests. Refuses a stale handle.
Request* find_request(MPI_Request handle);

// Blames the current call if the request's buffer is in use by another pending request.
void claim_buffer(Request& request, const Buffer& buffer, bool writes);

// Runs the collectives that are ready. Call it before asking whether a request is complete.
void advance();
// After a test that found nothing.
void pause_after_poll();

bool is_active(MPI_Request handle);
bool is_complete(MPI_Request handle);
// The index of a complete request. At least one must be active.
int wait_for_any(std::span<const MPI_Request> handles);
// Waits, delivers the data, and frees the request. An inactive one gives an empty status.
int complete(MPI_Request* handle, MPI_Status* status);
// Gives the status of a complete request, and keeps the request.
void peek(Request& request, MPI_Status* status);
void free_request(MPI_Request* handle);

// MPI lets a program free a datatype, an operator or a communicator that is still in use.
void after_pending_requests(std::function<void()> action);

// Reports the requests that were never completed, and drops them.
void close_requests();

}  // namespace parlabs::mpiwatch
