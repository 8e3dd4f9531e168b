#include "mpiwatch/calls/communicators.hpp"

#include <map>
#include <numeric>

#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/collective.hpp"
#include "mpiwatch/calls/requests.hpp"

namespace parlabs::mpiwatch {
namespace {

std::map<MPI_Comm, Communicator> communicators;
MPI_Comm region_world = nullptr;

std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
  const std::uint64_t both[] = {seed, value};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(both), sizeof(both)});
}

std::vector<int> members_of(MPI_Group group) {
  MPI_Group world = MPI_GROUP_NULL;
  PMPI_Comm_group(MPI_COMM_WORLD, &world);
  int size = 0;
  checked(PMPI_Group_size(group, &size));
  std::vector<int> ranks(size);
  std::iota(ranks.begin(), ranks.end(), 0);
  std::vector<int> members(size);
  PMPI_Group_translate_ranks(group, size, ranks.data(), world, members.data());
  return members;
}

// Making a communicator is a collective of its parent.
int derive(MPI_Comm parent, MPI_Comm* made, const std::function<int(MPI_Comm)>& make) {
  Communicator* known = watched(parent);
  if (known == nullptr) return checked(make(parent));
  const std::uint64_t origin = mix(known->context, known->collectives);
  join_collective({.library_call = [&] { return make(known->handle); }}, *known, nullptr);
  if (*made != MPI_COMM_NULL) watch(*made, origin);
  return MPI_SUCCESS;
}

}  // namespace

void Communicator::check_rank(int other, const char* role) const {
  if (other >= 0 && other < size()) return;
  refuse(text({"was given the ", role, " ", other, ", but ",
               size() == 1 ? "there is only rank 0" : text({"the ranks are 0 to ", size() - 1})}));
}

MPI_Comm resolve(MPI_Comm comm) {
  if (comm == MPI_COMM_NULL || comm == nullptr) {
    refuse(
        "was given MPI_COMM_NULL\n"
        "That is what a freed communicator becomes, and what a rank gets when it is left out.");
  }
  return comm == MPI_COMM_WORLD && region_world != nullptr ? region_world : comm;
}

Communicator* watched(MPI_Comm comm) {
  const auto known = communicators.find(resolve(comm));
  return known == communicators.end() ? nullptr : &known->second;
}

void watch(MPI_Comm comm, std::uint64_t origin) {
  MPI_Group group = MPI_GROUP_NULL;
  PMPI_Comm_group(comm, &group);
  Communicator added{comm, origin, members_of(group), 0};
  for (const int member : added.members) added.context = mix(added.context, member);
  PMPI_Comm_rank(comm, &added.rank);
  communicators[comm] = std::move(added);
  report_errors_of(comm);
}

void watch_as_world(MPI_Comm comm) {
  if (!communicators.contains(comm)) watch(comm, ~std::uint64_t{0});
  region_world = comm;
}

}  // namespace parlabs::mpiwatch

using namespace parlabs::mpiwatch;

extern "C" {

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made) {
  const Call call("MPI_Comm_dup");
  return derive(comm, made, [=](MPI_Comm parent) { return PMPI_Comm_dup(parent, made); });
}

int MPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm* made) {
  const Call call("MPI_Comm_dup_with_info");
  return derive(comm, made,
                [=](MPI_Comm parent) { return PMPI_Comm_dup_with_info(parent, info, made); });
}

int MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm* made) {
  const Call call("MPI_Comm_split");
  return derive(comm, made,
                [=](MPI_Comm parent) { return PMPI_Comm_split(parent, color, key, made); });
}

int MPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm* made) {
  const Call call("MPI_Comm_split_type");
  return derive(comm, made, [=](MPI_Comm parent) {
    return PMPI_Comm_split_type(parent, type, key, info, made);
  });
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* made) {
  const Call call("MPI_Comm_create");
  return derive(comm, made, [=](MPI_Comm parent) { return PMPI_Comm_create(parent, group, made); });
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int sizes[], const int periodic[],
                    int reorder, MPI_Comm* made) {
  const Call call("MPI_Cart_create");
  return derive(comm, made, [=](MPI_Comm parent) {
    return PMPI_Cart_create(parent, dimensions, sizes, periodic, reorder, made);
  });
}

int MPI_Cart_sub(MPI_Comm comm, const int kept[], MPI_Comm* made) {
  const Call call("MPI_Cart_sub");
  return derive(comm, made, [=](MPI_Comm parent) { return PMPI_Cart_sub(parent, kept, made); });
}

int MPI_Comm_free(MPI_Comm* comm) {
  const Call call("MPI_Comm_free");
  if (resolve(*comm) == region_world) {
    blame(parlabs::Kind::invalid_call,
          "was given a communicator that is not yours to free\nFree only those that you made.");
    return MPI_SUCCESS;
  }
  after_pending_requests([freed = std::exchange(*comm, MPI_COMM_NULL)]() mutable {
    communicators.erase(freed);
    checked(PMPI_Comm_free(&freed));
  });
  return MPI_SUCCESS;
}

}  // extern "C"
