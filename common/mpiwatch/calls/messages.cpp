#include "mpiwatch/calls/messages.hpp"

#include "driver/record.hpp"
#include "mpiwatch/calls/attached_buffer.hpp"
#include "mpiwatch/calls/costs.hpp"
#include "mpiwatch/calls/pointee.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/calls/unchecked.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch {
namespace {

constexpr std::int64_t largest_buffered_bytes = 64 << 10;

// On the board, data needs nothing more of its sender, and is there as soon as it is matched.
bool goes_on_the_board(std::int64_t bytes) {
  constexpr std::int64_t always = 256;
  return bytes <= always || (bytes <= largest_buffered_bytes && !Arena::is_crowded());
}

// Of several faults of one message, the one that names both of its ends is reported.
void check_fit(const Envelope& message, const Request& receive) {
  const Buffer& buffer = receive.buffer;
  const bool too_long = message.contents.bytes() > buffer.bytes();
  const bool types_agree = message.contents.fits(buffer.element());
  if (types_agree && !too_long) {
    report_misfit(message.misfit, message.sender, "sends", message.contents);
    report_misfit(receive.misfit, receive.place, "receives", message.contents);
    return;
  }
  report(Kind::mismatch,
         types_agree ? "a message is longer than the receive that takes it\n"
                       "A receive's count is the most that it can take."
                     : "a message is received as another type than it was sent\n"
                       "MPI copies the bytes and converts nothing.",
         {{message.sender, "sends " + message.contents.describe()},
          {receive.place, "receives " + buffer.element().times(buffer.count).describe()}});
  if (too_long) record::abandon();
}

void finish_probe(Request& request, MPI_Status& status) {
  describe(request, &status);
}

void finish_receive(Request& request, MPI_Status& status) {
  describe(request, &status);
  if (request.operation == nullptr) return;
  const Envelope& message = request.operation->message;
  check_fit(message, request);
  const Buffer& buffer = request.buffer;
  if (const std::int64_t bytes = message.contents.bytes(); request.blamed && bytes > 0) {
    const int elements = (bytes - 1) / buffer.element().bytes() + 1;
    if (!buffer.slice(0, elements).is_alive()) record::abandon();
  }
  if (message.ticket == 0) {
    buffer.unpack(request.operation->data);
  } else {
    buffer.unpack(transport::collect(message));
  }
  if (message.round > 0) rounds().receive(message.round);
}

void post_receive(Request& request, Operation::Role role, const Address& from) {
  check_address(from, Use::write);
  if (from.rank == MPI_PROC_NULL) return;
  if (from.rank == MPI_ANY_SOURCE) note_wildcard();
  request.operation = LockedBoard()->post(
      {.role = role,
       .place = request.place,
       .context = from.comm->context,
       .peer = from.rank == MPI_ANY_SOURCE ? any : from.comm->members[from.rank],
       .tag = from.tag == MPI_ANY_TAG ? any : from.tag,
       .blocking = request.blocking});
}

}  // namespace

void check_address(const Address& other, Use use) {
  const bool receives = use == Use::write;
  if (other.tag < 0 && !(receives && other.tag == MPI_ANY_TAG)) {
    refuse(text({"was given the tag ", other.tag, ", but ",
                 other.tag == MPI_ANY_TAG ? "only a receive may name MPI_ANY_TAG"
                                          : "tags cannot be negative"}));
  }
  if (other.rank == MPI_PROC_NULL || (receives && other.rank == MPI_ANY_SOURCE)) return;
  other.comm->check_rank(other.rank, receives ? "source" : "destination");
}

void start_send(Request& request, Mode mode, const Buffer& buffer, const Address& to) {
  check_address(to, Use::read);
  if (to.rank == MPI_PROC_NULL) return;
  const bool sound = check_buffer(buffer, Use::read);
  if (!sound && buffer.bytes() > largest_buffered_bytes) record::abandon();  // it might crash
  if (sound && !request.blocking) request.claims.add(request.place, buffer, Use::read);
  const int peer = to.comm->members[to.rank];
  Operation send{.role = Operation::Role::send,
                 .place = request.place,
                 .context = to.comm->context,
                 .peer = peer,
                 .tag = to.tag,
                 .message = {.sender = request.place,
                             .source = to.comm->rank,
                             .tag = to.tag,
                             .contents = buffer.element().times(buffer.count),
                             .misfit = sound ? misfit_of(buffer, Use::read) : Scalar::unknown},
                 .may_buffer = mode == Mode::standard || mode == Mode::buffered};
  const std::int64_t bytes = send.message.contents.bytes();
  if (mode == Mode::buffered) make_room_for(bytes);
  if (mode == Mode::ready && !uses_unchecked_calls() && !LockedBoard()->is_expected(send)) {
    blame(Kind::invalid_call,
          "was called before its receive was known to be posted\n"
          "The receiver must post it first, and then say so with a message or a barrier.");
  }
  if (peer != world_rank()) {
    send.message.round = rounds().send();
    count_message(request.place, bytes);
    count_mode(mode, bytes);
    transport::announce(peer);
  }

  Bytes storage;
  std::span<const char> data;
  if (goes_on_the_board(bytes)) {
    data = buffer.packed(storage);
  } else {
    send.message.ticket = transport::dispatch(peer, buffer.pack());
  }
  request.operation = LockedBoard()->post(send, data);
  if (mode == Mode::buffered) {
    keep_buffered(std::exchange(request.operation, nullptr));
  } else if (mode == Mode::standard && buffers_sends() && bytes <= largest_buffered_bytes) {
    forget_soon(std::exchange(request.operation, nullptr));
  }
}

void start_match(Request& request, const Address& from) {
  post_receive(request, Operation::Role::receive, from);
}

void describe(const Request& matched, MPI_Status* status) {
  const Envelope from_nobody{.source = MPI_PROC_NULL, .tag = MPI_ANY_TAG};
  if (status == MPI_STATUS_IGNORE) return;
  const Envelope& message = matched.operation != nullptr ? matched.operation->message : from_nobody;
  *status = {};
  status->MPI_SOURCE = message.source;
  status->MPI_TAG = message.tag;
  PMPI_Status_set_elements(status, MPI_BYTE, message.contents.bytes());
}

void receive_into(Request& request, const Buffer& buffer) {
  request.finish = finish_receive;
  if (request.operation == nullptr) return;
  request.buffer = buffer;
  request.blamed = !check_buffer(buffer, Use::write);
  if (request.blamed) return;
  if (!layout_of(buffer.type).named && find_overlap({&buffer, 1}, 1)) {
    blame(Kind::invalid_call,
          "was given a datatype that names some bytes twice\nOnly a send may do that.");
  }
  request.misfit = misfit_of(buffer, Use::write);
  if (!request.blocking) request.claims.add(request.place, buffer, Use::write);
}

void start_receive(Request& request, const Buffer& buffer, const Address& from) {
  start_match(request, from);
  receive_into(request, buffer);
}

void start_probe(Request& request, const Address& from) {
  post_receive(request, Operation::Role::probe, from);
  request.finish = finish_probe;
}

}  // namespace parlabs::mpiwatch
