#include "mpiwatch/calls/requests.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "driver/record.hpp"
#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs::mpiwatch {
namespace {

// Handles are odd numbers, unlike the library's pointers, and none is ever used again.
std::uintptr_t next_handle = 1;
std::map<std::uintptr_t, Request> requests;
std::vector<MPI_Request> orphans;  // receives that were freed before they completed
std::vector<std::function<void()>> postponed;

std::uintptr_t number_of(MPI_Request handle) {
  return reinterpret_cast<std::uintptr_t>(handle);
}

MPI_Status empty_status() {
  MPI_Status status{};
  status.MPI_SOURCE = MPI_ANY_SOURCE;
  status.MPI_TAG = MPI_ANY_TAG;
  return status;
}

bool is_settled(const Request& request) {
  if (request.operation == nullptr) return true;
  const LockedBoard lock;
  return !request.run && request.operation->phase == Operation::Phase::done;
}

void let_go(Request& request) {
  if (request.operation == nullptr) return;
  LockedBoard()->forget(std::exchange(request.operation, nullptr));
}

void erase_request(MPI_Request* handle) {
  requests.erase(number_of(std::exchange(*handle, MPI_REQUEST_NULL)));
  if (!requests.empty()) return;
  for (const auto& action : std::exchange(postponed, {})) action();
}

void retire(MPI_Request* handle, Request& request, MPI_Status* status) {
  peek(request, status);
  if (!request.restart) return erase_request(handle);
  request = {.place = request.place, .active = false, .restart = std::move(request.restart)};
}

}  // namespace

Request& new_request(MPI_Request* handle) {
  if (handle == nullptr) refuse("was given a null pointer for its request");
  next_handle += 2;
  *handle = reinterpret_cast<MPI_Request>(next_handle);
  return requests[next_handle] = {.place = Call::current()};
}

Request* find_request(MPI_Request handle) {
  if (handle == MPI_REQUEST_NULL) return nullptr;
  const auto found = requests.find(number_of(handle));
  if (found != requests.end()) return &found->second;
  // The library's requests are aligned, and lie in the lower half of the address space.
  const auto address = static_cast<std::intptr_t>(number_of(handle));
  if (address <= 0 || address % alignof(void*) != 0) {
    refuse(
        "was given a request that was never started, or is complete already\n"
        "Set the requests that a rank does not use to MPI_REQUEST_NULL.");
  }
  return nullptr;
}

void claim_buffer(Request& request, const Buffer& buffer, bool writes) {
  int left_to_try = 256;  // keeps a call's cost bounded
  for (auto other = requests.rbegin(); other != requests.rend() && left_to_try-- > 0; ++other) {
    const Request& pending = other->second;
    if (!(writes || pending.writes) || !buffer.overlaps(pending.buffer)) continue;
    report(Kind::invalid_call,
           "two operations use the same memory at once, and one of them writes it\n"
           "A receive needs a buffer of its own until it is complete.",
           {{pending.place, pending.writes ? "is receiving into it" : "is sending from it"},
            {Call::current(), writes ? "receives into it" : "sends from it"}});
    break;
  }
  request.buffer = buffer;
  request.writes = writes;
}

void advance() {
  while (const Operation* ready = LockedBoard()->next_collective(world_rank())) {
    Request& request = *static_cast<Request*>(ready->request);
    let_go(request);
    std::exchange(request.run, nullptr)();
  }
  std::erase_if(orphans, [](MPI_Request& handle) {
    Request& request = *find_request(handle);
    if (!is_settled(request)) return false;
    retire(&handle, request, MPI_STATUS_IGNORE);
    return true;
  });
}

void pause_after_poll() {
  LockedBoard()->release_wildcards();  // a rank that polls never stops running
  transport::yield();
}

bool is_active(MPI_Request handle) {
  const Request* request = find_request(handle);
  return request != nullptr ? request->active : handle != MPI_REQUEST_NULL;
}

bool is_complete(MPI_Request handle) {
  if (const Request* request = find_request(handle)) return is_settled(*request);
  int done = 1;
  if (handle != MPI_REQUEST_NULL) PMPI_Request_get_status(handle, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

int wait_for_any(std::span<const MPI_Request> handles) {
  while (true) {
    advance();
    std::vector<Operation*> awaited;
    bool all_watched = true;
    for (std::size_t i = 0; i < handles.size(); ++i) {
      if (!is_active(handles[i])) continue;
      if (is_complete(handles[i])) return i;
      const Request* request = find_request(handles[i]);
      all_watched = all_watched && request != nullptr;
      if (request != nullptr) awaited.push_back(request->operation);
    }
    if (all_watched) {
      await(awaited);
    } else {
      pause_after_poll();
    }
  }
}

void peek(Request& request, MPI_Status* status) {
  MPI_Status result = empty_status();
  if (request.cancelled) {
    PMPI_Status_set_cancelled(&result, 1);
  } else if (request.finish) {
    request.finish(result);
  }
  let_go(request);
  request.buffer = {};
  request.finish = [result](MPI_Status& again) { again = result; };
  if (status != MPI_STATUS_IGNORE) *status = result;
}

int complete(MPI_Request* handle, MPI_Status* status) {
  if (!is_active(*handle)) {
    if (status != MPI_STATUS_IGNORE) *status = empty_status();
    return MPI_SUCCESS;
  }
  wait_for_any({handle, 1});
  Request* request = find_request(*handle);
  if (request == nullptr) return checked(PMPI_Wait(handle, status));
  retire(handle, *request, status);
  return MPI_SUCCESS;
}

void free_request(MPI_Request* handle) {
  Request* request = find_request(*handle);
  if (request == nullptr) {
    checked(PMPI_Request_free(handle));
  } else if (request->run) {
    refuse("cannot free the request of a collective\nComplete it with MPI_Wait.");
  } else if (request->active && request->writes) {
    request->restart = nullptr;
    orphans.push_back(std::exchange(*handle, MPI_REQUEST_NULL));
  } else {
    let_go(*request);
    erase_request(handle);
  }
}

void after_pending_requests(std::function<void()> action) {
  if (requests.empty()) return action();
  postponed.push_back(std::move(action));
}

void close_requests() {
  std::optional<std::uint32_t> reported;
  for (auto& [number, request] : requests) {
    if (!request.active) continue;
    if (std::exchange(reported, request.place.offset) != request.place.offset) {
      report(Kind::unfinished,
             text({"the request of an ", request.place.function,
                   " was never completed\nEvery request needs an MPI_Wait, or a test that "
                   "succeeds, before the function returns."}),
             {{request.place, "starts it"}});
    }
    if (request.run) record::abandon();  // the other ranks cannot complete theirs without it
    const bool receives = request.writes && request.operation != nullptr;
    if (!receives || !LockedBoard()->withdraw(request.operation)) let_go(request);
  }
  orphans.clear();
  std::erase_if(requests, [](const auto& entry) { return entry.second.active; });
}

}  // namespace parlabs::mpiwatch
