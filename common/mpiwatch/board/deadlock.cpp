#include "mpiwatch/board/deadlock.hpp"

#include <algorithm>

#include "driver/record.hpp"
#include "driver/wire.hpp"
#include "mpiwatch/traces.hpp"

namespace parlabs::mpiwatch {
namespace {

// One link of the chain: a rank that waits for the rank `target`.
struct Link : Wait {
  int target;
};

using Chain = std::vector<Link>;
using Ranks = std::span<const RankState>;

bool has_returned(const RankState& rank) {
  return rank.activity == RankState::Activity::returned;
}

bool runs(const RankState& rank) {
  return rank.activity == RankState::Activity::running;
}

bool is_receive(const Operation& operation) {
  return operation.role == Operation::Role::receive || operation.role == Operation::Role::probe;
}

Link link_from(const RankState& rank, Ranks ranks, const Meetings& meetings) {
  const Operation& operation = *rank.wait.operation;
  if (operation.role != Operation::Role::collective) return {rank.wait, operation.peer};
  const Meeting& meeting = meetings.at({operation.context, operation.sequence});
  int absent = any;
  for (std::size_t i = 0; i < meeting.members.size(); ++i) {
    if (meeting.entries[i].operation != nullptr) continue;
    const int member = meeting.members[i];
    if (has_returned(ranks[member])) return {rank.wait, member};
    if (absent == any || runs(ranks[absent])) absent = member;
  }
  return {rank.wait, absent};
}

// Follows the waits to a cycle, which it returns alone, or to a rank that waits for nobody special.
// Empty if they lead to a rank that runs.
Chain follow_waits(int rank, Ranks ranks, const Meetings& meetings) {
  Chain chain;
  while (rank != any && !has_returned(ranks[rank])) {
    if (runs(ranks[rank])) return {};
    const auto again = std::find_if(chain.begin(), chain.end(),
                                    [&](const Link& link) { return link.place.rank == rank; });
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
  const std::string waits = text({link.reason == Wait::Reason::polling ? "polls" : "waits", " in ",
                                  link.place.function, " for ", name_rank(link.target), " to "});
  if (operation.role == Operation::Role::collective) {
    const bool blocking = link.place.function == operation.place.function;
    return text({waits, "call ", blocking ? Label("it") : operation.place.function});
  }
  return text({waits, is_receive(operation) ? "send, " : "receive, ",
               operation.tag == any ? "any tag" : text({"tag ", operation.tag})});
}

// `end` is where the last rank of the chain left, or null if it has not.
std::string describe_chain(const Chain& chain, const Place* end) {
  constexpr std::size_t spelled_out = 3;
  const int start = chain.front().place.rank;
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
  if (end != nullptr) {
    sentence +=
        end->is_call() ? text({", which has called ", end->function}) : ", which has returned";
  }
  if (chain.back().target == any) sentence += ", but none is left to send";
  return sentence;
}

// A send that a waiting receive would take but for its tag or communicator.
const Operation* near_miss(const Link& link, Ranks ranks) {
  const Operation& waiting = *link.operation;
  if (!is_receive(waiting)) return nullptr;
  for (const Operation* send : ranks[waiting.place.rank].mailbox.sends()) {
    if (waiting.peer == any || send->place.rank == waiting.peer) return send;
  }
  return nullptr;
}

struct Advice {
  std::string words;
  const Operation* send = nullptr;  // that they speak of
};

Advice advise(const Chain& chain, Ranks ranks, const Place* end,
              const std::optional<Operation>& unreceived) {
  const auto some_link = [&](auto holds) { return std::any_of(chain.begin(), chain.end(), holds); };
  for (const Link& link : chain) {
    if (const Operation* send = near_miss(link, ranks)) {
      return {text({"Rank ", send->place.rank, " has a message for rank ", send->peer, ", but ",
                    send->context == link.operation->context ? text({"its tag is ", send->tag})
                                                             : "on another communicator",
                    "."}),
              send};
    }
  }
  if (unreceived) {
    return {text({"Rank ", unreceived->place.rank, " has sent a message that rank ",
                  unreceived->peer, " never received. Was it meant for another rank?"}),
            &*unreceived};
  }
  if (end != nullptr || chain.back().target == any) {
    return {
        "Every send needs one receive, and every receive one send. Check the first and the "
        "last rank, and rank counts that are no power of two."};
  }
  if (const Link& link = chain.front(); link.target == link.place.rank) {
    return {
        "The call names this rank's own number. Check how that is computed: if it is right, a rank "
        "needs MPI_Sendrecv to exchange with itself."};
  }
  if (some_link([](const Link& link) { return link.place.function == "MPI_Buffer_detach"; })) {
    return {"MPI_Buffer_detach waits until the buffered messages have gone. Receive first."};
  }
  if (some_link([](const Link& link) { return link.operation->may_buffer; })) {
    return {
        "A send may wait until its receive is posted. Small messages often get through a "
        "buffer, but nothing promises it: reorder the calls, or use MPI_Sendrecv."};
  }
  if (chain.size() == 2 &&
      chain[0].operation->place.function == chain[1].operation->place.function &&
      chain[0].operation->context != chain[1].operation->context) {
    return {"They make the same call, but on different communicators."};
  }
  return {"Each of these calls waits for one that comes only later in another rank."};
}

bool names_line(const std::vector<Remark>& remarks, const Place& place) {
  return std::any_of(remarks.begin(), remarks.end(),
                     [&](const Remark& remark) { return remark.place.offset == place.offset; });
}

void add_if_new_line(std::vector<Remark>& remarks, const Remark& remark) {
  if (!names_line(remarks, remark.place)) remarks.push_back(remark);
}

// A long chain shows its first two links, its last, and those that add a line.
std::vector<Remark> remarks_on(std::span<const Link> chain, const Place* end) {
  std::vector<Remark> remarks;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Link& link = chain[i];
    if (i < 2 || i + 1 == chain.size() || !names_line(remarks, link.place)) {
      remarks.push_back({link.place, describe_wait(link)});
    }
    add_if_new_line(remarks, {link.operation->place, "started that in"});
  }
  if (end != nullptr && end->is_call()) remarks.push_back({*end, "has ended in"});
  return remarks;
}

traces::Stall stall_of(const RankState& rank, Ranks ranks, const Meetings& meetings) {
  using Reason = traces::Stall::Reason;
  if (runs(rank)) return {};
  if (has_returned(rank)) return {Reason::has_ended};
  const Operation& operation = *rank.wait.operation;
  return {operation.role == Operation::Role::collective ? Reason::meets
          : is_receive(operation)                       ? Reason::receives
                                                        : Reason::sends,
          link_from(rank, ranks, meetings).target, operation.tag};
}

void trace_stalls(const Chain& chain, Ranks ranks, const Meetings& meetings) {
  std::string bytes;
  wire::Writer writer(bytes);
  std::vector<record::Site> sites;
  for (const RankState& rank : ranks) {
    const Place place = runs(rank) ? Place() : rank.wait.place;
    writer.put(stall_of(rank, ranks, meetings));
    writer.put_text(place.function);
    sites.push_back({.stack = place.stack()});
  }
  for (const Link& link : chain) writer.put<std::int32_t>(link.place.rank);
  record::trace(traces::stalls, bytes, sites);
}

void report_chain(const Chain& chain, Ranks ranks, const Meetings& meetings,
                  const std::optional<Operation>& unreceived) {
  if (record::is_traced()) trace_stalls(chain, ranks, meetings);
  const Link& last = chain.back();
  const bool ends_in_return = last.target != any && has_returned(ranks[last.target]);
  const Place* end = ends_in_return ? &ranks[last.target].wait.place : nullptr;
  if (ends_in_return && last.operation->role == Operation::Role::collective) {
    return report(Kind::mismatch, Severity::error,
                  text({"rank ", last.target, end->is_call() ? " ended" : " returned",
                        " without calling ", last.operation->place.function}) +
                      "\nEvery rank of the communicator must call a collective: the root too, "
                      "and a rank that has no data.",
                  remarks_on({&last, 1}, end));
  }

  std::vector<Remark> remarks = remarks_on(chain, end);
  const Advice advice = advise(chain, ranks, end, unreceived);
  if (advice.send != nullptr) add_if_new_line(remarks, describe_send(*advice.send));
  report(Kind::deadlock, Severity::error, describe_chain(chain, end) + "\n" + advice.words,
         remarks);
}

}  // namespace

Remark describe_send(const Operation& send) {
  return {send.place, text({"sends ", send.message.contents.describe(), " to rank ", send.peer,
                            " with tag ", send.tag})};
}

void report_deadlock(Ranks ranks, const Meetings& meetings,
                     const std::optional<Operation>& unreceived) {
  for (const RankState& rank : ranks) {
    if (has_returned(rank) || rank.wait.reason != Wait::Reason::room) continue;
    return report(Kind::invalid_call,
                  "a buffered send finds no room in what MPI_Buffer_attach has given\n"
                  "Until it is received, each message keeps its size plus MPI_BSEND_OVERHEAD.",
                  {{rank.wait.place, "needs room"},
                   {rank.wait.operation->place, "still has an earlier message there, from"}});
  }

  const int first = std::find_if_not(ranks.begin(), ranks.end(), has_returned) - ranks.begin();
  report_chain(follow_waits(first, ranks, meetings), ranks, meetings, unreceived);
}

bool report_early_deadlock(int rank, Ranks ranks, const Meetings& meetings) {
  const Chain chain = follow_waits(rank, ranks, meetings);
  const auto has_no_other_way = [&](const Link& link) {
    return link.reason == Wait::Reason::completion && link.target != any &&
           link.operation->phase == Operation::Phase::pending && !ranks[link.place.rank].held &&
           !ranks[link.target].held &&
           !(link.operation->may_buffer && has_returned(ranks[link.target]));
  };
  if (chain.empty() || !std::all_of(chain.begin(), chain.end(), has_no_other_way)) return false;
  report_chain(chain, ranks, meetings, std::nullopt);
  return true;
}

}  // namespace parlabs::mpiwatch
