#include "mpiwatch/board/deadlock.hpp"

#include <algorithm>

namespace parlabs::mpiwatch {
namespace {

// One link of the chain: a rank waits in `operation` for the rank `target`.
struct Link {
  const Operation* operation;
  int target;
};

bool has_returned(const RankState& rank) {
  return rank.activity == RankState::Activity::returned;
}

bool is_receive(const Operation& operation) {
  return operation.role == Operation::Role::receive || operation.role == Operation::Role::probe;
}

Link link_from(const RankState& rank, std::span<const RankState> ranks, const Meetings& meetings) {
  const Operation* operation = rank.awaited.front();
  if (operation->role != Operation::Role::collective) return {operation, operation->peer};
  const Meeting& meeting = meetings.at({operation->context, operation->sequence});
  int absent = any;
  for (std::size_t i = 0; i < meeting.members.size(); ++i) {
    if (meeting.entries[i].operation != nullptr) continue;
    if (has_returned(ranks[meeting.members[i]])) return {operation, meeting.members[i]};
    if (absent == any) absent = meeting.members[i];
  }
  return {operation, absent};
}

// Follows the waits to a cycle, which it returns alone, or to a rank that waits for nobody special.
std::vector<Link> follow_waits(std::span<const RankState> ranks, const Meetings& meetings) {
  std::vector<Link> chain;
  int rank = std::find_if_not(ranks.begin(), ranks.end(), has_returned) - ranks.begin();
  while (rank != any && !has_returned(ranks[rank])) {
    const auto again = std::find_if(chain.begin(), chain.end(), [&](const Link& link) {
      return link.operation->place.rank == rank;
    });
    if (again != chain.end()) return {again, chain.end()};
    chain.push_back(link_from(ranks[rank], ranks, meetings));
    rank = chain.back().target;
  }
  return chain;
}

std::string name_rank(int rank) {
  return rank == any ? "any rank" : text({"rank ", rank});
}

std::string describe_wait(const Link& link) {
  const Operation& operation = *link.operation;
  const std::string tag = operation.tag == any ? "any tag" : text({"tag ", operation.tag});
  const std::string peer = name_rank(link.target);
  const Label& function = operation.place.function;
  if (is_receive(operation)) return text({"waits in ", function, " for ", peer, " to send, ", tag});
  if (operation.role == Operation::Role::send) {
    return text({"waits in ", function, " for ", peer, " to receive, ", tag});
  }
  return text({"waits in ", function, " for ", peer, " to call it"});
}

std::string describe_chain(const std::vector<Link>& chain, bool ends_in_return) {
  constexpr std::size_t spelled_out = 3;
  const int start = chain.front().operation->place.rank;
  std::string sentence = text({"deadlock: rank ", start, " waits for "});
  if (chain.front().target == start) return sentence + "itself";
  sentence += name_rank(chain.front().target);
  for (std::size_t i = 1; i < chain.size(); ++i) {
    if (i < spelled_out) {
      sentence += ", which waits for " + name_rank(chain[i].target);
    } else if (i + 1 == chain.size()) {
      sentence += i == spelled_out ? ", which waits for " : ", and so on to ";
      sentence += name_rank(chain[i].target);
    }
  }
  if (ends_in_return) sentence += ", which has returned";
  if (chain.back().target == any) sentence += ", but none is left to send";
  return sentence;
}

// A send that a waiting receive would take but for its tag or communicator.
const Operation* near_miss(const Link& link, std::span<const RankState> ranks) {
  const Operation& waiting = *link.operation;
  if (!is_receive(waiting)) return nullptr;
  for (const Operation* send : ranks[waiting.place.rank].inbox) {
    if (waiting.peer == any || send->place.rank == waiting.peer) return send;
  }
  return nullptr;
}

std::string advise(const std::vector<Link>& chain, std::span<const RankState> ranks,
                   bool ends_in_return) {
  for (const Link& link : chain) {
    if (const Operation* send = near_miss(link, ranks)) {
      return text({"Rank ", send->place.rank, " has a message for rank ", send->peer, ", but ",
                   send->context == link.operation->context ? text({"its tag is ", send->tag})
                                                            : "on another communicator",
                   "."});
    }
  }
  if (!ends_in_return && std::any_of(chain.begin(), chain.end(),
                                     [](const Link& link) { return link.operation->may_buffer; })) {
    return "A send may wait until its receive is posted. Small messages often get through a "
           "buffer, but nothing promises it: reorder the calls, or use MPI_Sendrecv.";
  }
  if (ends_in_return || chain.back().target == any) {
    return "Every send needs one receive, and every receive one send. Check the first and the "
           "last rank, and rank counts that are no power of two.";
  }
  return "Each of these calls waits for one that comes only later in another rank.";
}

}  // namespace

void report_deadlock(std::span<const RankState> ranks, const Meetings& meetings) {
  const std::vector<Link> chain = follow_waits(ranks, meetings);
  const Link& last = chain.back();
  const bool ends_in_return = last.target != any && has_returned(ranks[last.target]);
  if (ends_in_return && last.operation->role == Operation::Role::collective) {
    return report(
        Kind::mismatch,
        text({"rank ", last.target, " returned without calling ", last.operation->place.function}) +
            "\nEvery rank of the communicator must call a collective: the root too, "
            "and a rank that has no data.",
        {{last.operation->place, describe_wait(last)}});
  }

  std::vector<Remark> remarks;
  for (const Link& link : chain) {
    const Place& place = link.operation->place;
    const bool new_line = std::none_of(remarks.begin(), remarks.end(), [&](const Remark& remark) {
      return remark.place.offset == place.offset;
    });
    if (new_line || remarks.size() < 2 || &link == &last) {
      remarks.push_back({place, describe_wait(link)});
    }
  }
  report(Kind::deadlock, Severity::error,
         describe_chain(chain, ends_in_return) + "\n" + advise(chain, ranks, ends_in_return),
         remarks);
}

}  // namespace parlabs::mpiwatch
