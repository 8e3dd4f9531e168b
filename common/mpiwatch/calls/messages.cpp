#include "mpiwatch/calls/messages.hpp"

#include "driver/record.hpp"
#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/costs.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch {
namespace {

constexpr std::int64_t largest_buffered_bytes = 64 << 10;

int attached_bytes = 0;

void check_tag(int tag) {
  if (tag < 0) refuse(text({"was given the tag ", tag, ", but tags cannot be negative"}));
}

std::size_t digest(const Bytes& data) {
  return std::hash<std::string_view>()({data.data(), data.size()});
}

// The data was copied when the send started. A library may read it at any time until completion.
void check_left_alone(const Place& place, const Buffer& buffer, std::size_t before) {
  if (!buffer.is_alive() || digest(buffer.pack()) != before) {
    report(Kind::invalid_call,
           "the buffer of a send was changed, or went out of scope, before the send was complete\n"
           "MPI may read it at any moment until the wait.",
           {{place, "starts the send"}, {Call::current(), "completes it"}});
  }
}

void check_fit(const Envelope& message, const Place& place, const Buffer& buffer) {
  const bool too_long = message.contents.bytes() > buffer.bytes();
  const bool types_agree = message.contents.fits(buffer.element());
  if (types_agree && !too_long) return;
  report(Kind::mismatch,
         types_agree ? "a message is longer than the receive that takes it\n"
                       "A receive's count is the most that it can take."
                     : "a message is received as another type than it was sent\n"
                       "MPI copies the bytes and converts nothing.",
         {{message.sender, "sends " + message.contents.describe()},
          {place, "receives " + buffer.element().times(buffer.count).describe()}});
  if (too_long) record::abandon();
}

void post_receive(Request& request, Operation::Role role, const Address& from) {
  if (from.tag != MPI_ANY_TAG) check_tag(from.tag);
  if (from.rank == MPI_PROC_NULL) return;
  if (from.rank != MPI_ANY_SOURCE) from.comm->check_rank(from.rank, "source");
  request.operation = LockedBoard()->post(
      {.role = role,
       .place = request.place,
       .context = from.comm->context,
       .peer = from.rank == MPI_ANY_SOURCE ? any : from.comm->members[from.rank],
       .tag = from.tag == MPI_ANY_TAG ? any : from.tag});
}

}  // namespace

void set_attached_bytes(int bytes) {
  attached_bytes = bytes;
}

void start_send(Request& request, Mode mode, const Buffer& buffer, const Address& to) {
  check_tag(to.tag);
  if (to.rank == MPI_PROC_NULL) return;
  const bool in_bounds = buffer.check("send");
  to.comm->check_rank(to.rank, "destination");
  if (mode == Mode::buffered && buffer.bytes() > attached_bytes) {
    blame(Kind::invalid_call, text({"needs room for ", buffer.bytes(),
                                    " bytes, but MPI_Buffer_attach has given ", attached_bytes}));
  }
  claim_buffer(request, buffer, false);

  const int peer = to.comm->members[to.rank];
  Bytes data = buffer.pack();
  if (in_bounds && !request.blocking) {
    request.finish = [place = request.place, buffer, before = digest(data)](MPI_Status&) {
      check_left_alone(place, buffer, before);
    };
  }
  Envelope message{request.place, to.comm->rank, to.tag, buffer.element().times(buffer.count),
                   transport::dispatch(peer, std::move(data))};
  if (peer != world_rank()) {
    message.round = rounds().send();
    count_message(request.place, buffer.bytes());
  }

  const LockedBoard board;
  request.operation = board->post({.role = Operation::Role::send,
                                   .place = request.place,
                                   .context = to.comm->context,
                                   .peer = peer,
                                   .tag = to.tag,
                                   .message = message,
                                   .may_buffer = mode == Mode::standard});
  if (mode == Mode::ready && request.operation->phase == Operation::Phase::pending &&
      !board->holds_wildcards()) {
    blame(Kind::invalid_call, "was called before its receive was posted");
  }
  if (mode == Mode::buffered ||
      (mode == Mode::standard && buffers_sends() && buffer.bytes() <= largest_buffered_bytes)) {
    board->forget(std::exchange(request.operation, nullptr));
  }
}

void start_match(Request& request, const Address& from) {
  request.writes = true;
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
  if (request.operation != nullptr) {
    buffer.check("receive");
    claim_buffer(request, buffer, true);
  }
  request.finish = [&request, buffer](MPI_Status& status) {
    describe(request, &status);
    if (request.operation == nullptr) return;
    const Envelope& message = request.operation->message;
    check_fit(message, request.place, buffer);
    buffer.unpack(transport::collect(message));
    if (message.round > 0) rounds().receive(message.round);
  };
}

void start_receive(Request& request, const Buffer& buffer, const Address& from) {
  start_match(request, from);
  receive_into(request, buffer);
}

void start_probe(Request& request, const Address& from) {
  post_receive(request, Operation::Role::probe, from);
  request.finish = [&request](MPI_Status& status) { describe(request, &status); };
}

}  // namespace parlabs::mpiwatch
