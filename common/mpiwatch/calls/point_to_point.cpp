// MPI's point-to-point calls. On a communicator that is not watched, each is the library's own.
#include <mpi.h>

#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/messages.hpp"
#include "mpiwatch/calls/session.hpp"

namespace parlabs::mpiwatch {
namespace {

using Send = int (*)(const void*, int, MPI_Datatype, int, int, MPI_Comm);
using StartSend = int (*)(const void*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*);

Request& blocking_request(MPI_Request* handle) {
  Request& request = new_request(handle);
  request.blocking = true;
  return request;
}

int send_now(Send library, Mode mode, const Buffer& buffer, int rank, int tag, MPI_Comm comm) {
  const Address to{rank, tag, watched(comm)};
  if (to.comm == nullptr)
    return library(buffer.address, buffer.count, buffer.type, rank, tag, comm);
  MPI_Request handle = MPI_REQUEST_NULL;
  start_send(blocking_request(&handle), mode, buffer, to);
  return complete(&handle, MPI_STATUS_IGNORE);
}

int send_soon(StartSend library, Mode mode, const Buffer& buffer, int rank, int tag, MPI_Comm comm,
              MPI_Request* handle) {
  const Address to{rank, tag, watched(comm)};
  if (to.comm == nullptr) {
    return library(buffer.address, buffer.count, buffer.type, rank, tag, comm, handle);
  }
  start_send(new_request(handle), mode, buffer, to);
  return MPI_SUCCESS;
}

int make_persistent(MPI_Request* handle, std::function<void(Request&)> start) {
  Request& request = new_request(handle);
  request.active = false;
  request.restart = std::move(start);
  return MPI_SUCCESS;
}

int send_later(StartSend library, Mode mode, const Buffer& buffer, int rank, int tag, MPI_Comm comm,
               MPI_Request* handle) {
  const Address to{rank, tag, watched(comm)};
  if (to.comm == nullptr) {
    return library(buffer.address, buffer.count, buffer.type, rank, tag, comm, handle);
  }
  return make_persistent(handle, [=](Request& request) { start_send(request, mode, buffer, to); });
}

int send_and_receive(const Buffer& sent, const Address& to, const Buffer& received,
                     const Address& from, bool replaces, MPI_Status* status) {
  MPI_Request sending = MPI_REQUEST_NULL;
  MPI_Request receiving = MPI_REQUEST_NULL;
  Request& send = blocking_request(&sending);
  start_send(send, Mode::standard, sent, to);
  if (replaces) send.buffer = {};
  start_receive(blocking_request(&receiving), received, from);
  complete(&receiving, status);
  return complete(&sending, MPI_STATUS_IGNORE);
}

// Whether a probe that was just started has a message. If not, it is taken back.
bool found_at_once(MPI_Request* handle) {
  advance();
  Request& request = *find_request(*handle);
  if (request.operation == nullptr) return true;
  LockedBoard()->release_wildcards();
  if (!LockedBoard()->withdraw(request.operation)) return true;
  request.operation = nullptr;
  request.cancelled = true;
  complete(handle, MPI_STATUS_IGNORE);
  pause_after_poll();
  return false;
}

// The handle of a matched message is that of the request which holds it.
int hand_over(MPI_Request handle, MPI_Message* message, MPI_Status* status) {
  wait_for_any({&handle, 1});
  describe(*find_request(handle), status);
  *message = reinterpret_cast<MPI_Message>(handle);
  return MPI_SUCCESS;
}

int receive_matched(const Buffer& buffer, MPI_Message* message, MPI_Request* handle) {
  *handle = reinterpret_cast<MPI_Request>(*message);
  Request* request = find_request(*handle);
  if (request == nullptr) {
    return PMPI_Imrecv(const_cast<void*>(buffer.address), buffer.count, buffer.type, message,
                       handle);
  }
  request->place = Call::current();
  receive_into(*request, buffer);
  *message = MPI_MESSAGE_NULL;
  return MPI_SUCCESS;
}

}  // namespace
}  // namespace parlabs::mpiwatch

using namespace parlabs::mpiwatch;

// The blocking, the non-blocking and the persistent send of one mode.
#define PARLABS_SENDS(mode, blocking, immediate, persistent)                                       \
  int blocking(const void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm) { \
    const Call call(#blocking);                                                                    \
    return send_now(P##blocking, mode, {data, count, type}, rank, tag, comm);                      \
  }                                                                                                \
  int immediate(const void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm,  \
                MPI_Request* request) {                                                            \
    const Call call(#immediate);                                                                   \
    return send_soon(P##immediate, mode, {data, count, type}, rank, tag, comm, request);           \
  }                                                                                                \
  int persistent(const void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm, \
                 MPI_Request* request) {                                                           \
    const Call call(#persistent);                                                                  \
    return send_later(P##persistent, mode, {data, count, type}, rank, tag, comm, request);         \
  }

extern "C" {

PARLABS_SENDS(Mode::standard, MPI_Send, MPI_Isend, MPI_Send_init)
PARLABS_SENDS(Mode::buffered, MPI_Bsend, MPI_Ibsend, MPI_Bsend_init)
PARLABS_SENDS(Mode::synchronous, MPI_Ssend, MPI_Issend, MPI_Ssend_init)
PARLABS_SENDS(Mode::ready, MPI_Rsend, MPI_Irsend, MPI_Rsend_init)

int MPI_Recv(void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
             MPI_Status* status) {
  const Call call("MPI_Recv");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Recv(data, count, type, rank, tag, comm, status);
  MPI_Request handle = MPI_REQUEST_NULL;
  start_receive(blocking_request(&handle), {data, count, type}, from);
  return complete(&handle, status);
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
              MPI_Request* handle) {
  const Call call("MPI_Irecv");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Irecv(data, count, type, rank, tag, comm, handle);
  start_receive(new_request(handle), {data, count, type}, from);
  return MPI_SUCCESS;
}

int MPI_Recv_init(void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
                  MPI_Request* handle) {
  const Call call("MPI_Recv_init");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Recv_init(data, count, type, rank, tag, comm, handle);
  return make_persistent(handle, [=](Request& request) {
    start_receive(request, {data, count, type}, from);
  });
}

int MPI_Sendrecv(const void* sent, int send_count, MPI_Datatype send_type, int destination,
                 int send_tag, void* received, int receive_count, MPI_Datatype receive_type,
                 int source, int receive_tag, MPI_Comm comm, MPI_Status* status) {
  const Call call("MPI_Sendrecv");
  const Communicator* known = watched(comm);
  if (known == nullptr) {
    return PMPI_Sendrecv(sent, send_count, send_type, destination, send_tag, received,
                         receive_count, receive_type, source, receive_tag, comm, status);
  }
  return send_and_receive({sent, send_count, send_type}, {destination, send_tag, known},
                          {received, receive_count, receive_type}, {source, receive_tag, known},
                          false, status);
}

int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int destination, int send_tag,
                         int source, int receive_tag, MPI_Comm comm, MPI_Status* status) {
  const Call call("MPI_Sendrecv_replace");
  const Communicator* known = watched(comm);
  if (known == nullptr) {
    return PMPI_Sendrecv_replace(data, count, type, destination, send_tag, source, receive_tag,
                                 comm, status);
  }
  const Buffer buffer{data, count, type};
  return send_and_receive(buffer, {destination, send_tag, known}, buffer,
                          {source, receive_tag, known}, true, status);
}

int MPI_Probe(int rank, int tag, MPI_Comm comm, MPI_Status* status) {
  const Call call("MPI_Probe");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Probe(rank, tag, comm, status);
  MPI_Request handle = MPI_REQUEST_NULL;
  start_probe(blocking_request(&handle), from);
  return complete(&handle, status);
}

int MPI_Iprobe(int rank, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
  const Call call("MPI_Iprobe");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Iprobe(rank, tag, comm, flag, status);
  MPI_Request handle = MPI_REQUEST_NULL;
  start_probe(blocking_request(&handle), from);
  *flag = found_at_once(&handle);
  return *flag != 0 ? complete(&handle, status) : MPI_SUCCESS;
}

int MPI_Mprobe(int rank, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
  const Call call("MPI_Mprobe");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Mprobe(rank, tag, comm, message, status);
  MPI_Request handle = MPI_REQUEST_NULL;
  start_match(new_request(&handle), from);
  return hand_over(handle, message, status);
}

int MPI_Improbe(int rank, int tag, MPI_Comm comm, int* flag, MPI_Message* message,
                MPI_Status* status) {
  const Call call("MPI_Improbe");
  const Address from{rank, tag, watched(comm)};
  if (from.comm == nullptr) return PMPI_Improbe(rank, tag, comm, flag, message, status);
  MPI_Request handle = MPI_REQUEST_NULL;
  start_match(new_request(&handle), from);
  *flag = found_at_once(&handle);
  return *flag != 0 ? hand_over(handle, message, status) : MPI_SUCCESS;
}

int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status) {
  const Call call("MPI_Mrecv");
  MPI_Request handle = MPI_REQUEST_NULL;
  receive_matched({data, count, type}, message, &handle);
  return complete(&handle, status);
}

int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message,
               MPI_Request* handle) {
  const Call call("MPI_Imrecv");
  return receive_matched({data, count, type}, message, handle);
}

int MPI_Buffer_attach(void* buffer, int size) {
  const Call call("MPI_Buffer_attach");
  set_attached_bytes(size);
  return checked(PMPI_Buffer_attach(buffer, size));
}

int MPI_Buffer_detach(void* buffer, int* size) {
  const Call call("MPI_Buffer_detach");
  set_attached_bytes(0);
  return checked(PMPI_Buffer_detach(buffer, size));
}

}  // extern "C"
