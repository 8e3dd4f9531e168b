// Properties of the board, the signatures and the rounds, with no MPI library.
#include "mpiwatch/board/board.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <numeric>

#include "driver/record.hpp"
#include "mpiwatch/board/rounds.hpp"

namespace parlabs {

std::vector<Kind> recorded_kinds;

void record::finding(Kind kind, Severity, std::string_view, std::span<const Site>) {
  recorded_kinds.push_back(kind);
}
bool record::is_traced() {
  return false;
}
void record::trace(std::string_view, std::string_view, std::span<const Site>) {}
void record::abandon() {
  std::abort();
}
Stack current_stack() {
  return {};
}

namespace mpiwatch {
namespace {

struct Step {
  bool sends;
  int peer;
  int tag;
};

using Scripts = std::vector<std::deque<Step>>;

// Messages in one global order cannot deadlock. A swap of two steps of one rank may make them.
Scripts random_scripts() {
  const int size = *rc::gen::inRange(2, 6);
  Scripts scripts(size);
  for (int left = *rc::gen::inRange(0, 20); left > 0; --left) {
    const int from = *rc::gen::inRange(0, size);
    const int to = (from + *rc::gen::inRange(1, size)) % size;
    const int tag = *rc::gen::inRange(0, 2);
    scripts[from].push_back({true, to, tag});
    scripts[to].push_back({false, from, tag});
  }
  auto& changed = scripts[*rc::gen::inRange(0, size)];
  if (changed.size() > 1) std::swap(changed[0], changed[*rc::gen::inRange<int>(0, changed.size())]);
  return scripts;
}

// Strikes out pairs of first steps that match, for as long as there are any.
bool can_finish(Scripts scripts) {
  for (int rank = 0; rank < std::ssize(scripts); ++rank) {
    if (scripts[rank].empty() || !scripts[rank].front().sends) continue;
    const Step send = scripts[rank].front();
    auto& other = scripts[send.peer];
    if (other.empty() || other[0].sends || other[0].peer != rank || other[0].tag != send.tag)
      continue;
    other.pop_front();
    scripts[rank].pop_front();
    rank = -1;
  }
  return std::ranges::all_of(scripts, [](const auto& script) { return script.empty(); });
}

// Runs the ranks' blocking calls and the transfers in a random order. False if the board is stuck.
bool play(Board& board, Scripts scripts) {
  std::vector<int> present(scripts.size());
  std::vector<Transfer> travelling;
  std::vector<Operation*> awaited(scripts.size());
  std::iota(present.begin(), present.end(), 0);
  board.open(scripts.size());
  while (!present.empty()) {
    std::vector<int> choices(travelling.empty() ? 0 : 1, any);
    std::ranges::copy_if(present, back_inserter(choices),
                         [&](int rank) { return !board.is_waiting(rank); });
    RC_ASSERT(!choices.empty());  // or a deadlock went unnoticed
    const int rank = *rc::gen::elementOf(choices);
    if (rank == any) {
      board.deliver(travelling.back());
      travelling.pop_back();
    } else if (awaited[rank] != nullptr && awaited[rank]->phase != Operation::Phase::done) {
      board.wait({awaited[rank], awaited[rank]->place}, board.news(rank));
    } else if (scripts[rank].empty()) {
      std::erase(present, rank);
      board.leave({{}, 0, rank});
    } else {
      const Step step = scripts[rank].front();
      scripts[rank].pop_front();
      awaited[rank] = board.post({step.sends ? Operation::Role::send : Operation::Role::receive,
                                  {"call", 1, rank},
                                  0,
                                  step.peer,
                                  step.tag});
    }
    const Errands errands = board.take_errands();
    if (errands.stuck) return false;
    travelling.insert(travelling.end(), errands.carry.begin(), errands.carry.end());
  }
  return true;
}

RC_GTEST_PROP(MpiBoard, ReportsExactlyTheDeadlocksInAnySchedule, ()) {
  std::vector<std::max_align_t> memory(1 << 14);
  (new (memory.data()) Arena(memory.size() * sizeof(memory[0])))->select();
  recorded_kinds.clear();
  forget_reports();
  Board board(true);
  const Scripts scripts = random_scripts();
  const bool finishes = can_finish(scripts);
  RC_ASSERT(play(board, scripts) == finishes);
  RC_ASSERT(std::ranges::count(recorded_kinds, Kind::deadlock) == (finishes ? 0 : 1));
}

// The reference searches lists in the order of posting, as the standard describes it.
RC_GTEST_PROP(MpiBoard, MatchesInTheOrderOfPosting, ()) {
  std::vector<std::max_align_t> memory(1 << 14);
  (new (memory.data()) Arena(memory.size() * sizeof(memory[0])))->select();
  Board board(false);
  board.open(3);
  std::vector<Operation*> pending;
  for (int left = *rc::gen::inRange(0, 60); left > 0; --left) {
    const bool sends = *rc::gen::arbitrary<bool>();
    const int source = *rc::gen::elementOf(std::vector{sends ? 2 : any, 0, 1});
    Operation* posted = board.post({sends ? Operation::Role::send : Operation::Role::receive,
                                    {"call", 1, sends ? source : 0},
                                    *rc::gen::element<std::uint64_t>(7, 8),
                                    sends ? 0 : source,
                                    *rc::gen::elementOf(std::vector{sends ? 2 : any, 0, 1})});
    const auto partner = std::ranges::find_if(pending, [&](const Operation* other) {
      const Operation& send = sends ? *posted : *other;
      const Operation& receive = sends ? *other : *posted;
      return other->role != posted->role && send.context == receive.context &&
             (receive.peer == any || receive.peer == send.place.rank) &&
             (receive.tag == any || receive.tag == send.tag);
    });
    const Errands errands = board.take_errands();
    RC_ASSERT(errands.carry.size() == (partner == pending.end() ? 0U : 1U));
    if (partner == pending.end()) {
      pending.push_back(posted);
    } else {
      RC_ASSERT((sends ? errands.carry[0].receive : errands.carry[0].send) == *partner);
      pending.erase(partner);
    }
  }
}

Signature spelled(const std::vector<bool>& is_float) {
  Signature whole;
  for (const bool one : is_float) whole = whole.then(Signature::basic(one ? "float" : "int", 4));
  return whole;
}

RC_GTEST_PROP(MpiSignature, AgreesOnlyWithTheSameSequence, (std::vector<bool> element)) {
  RC_PRE(!element.empty());
  const int count = *rc::gen::inRange(1, 40);
  std::vector<bool> repeated;
  for (int i = 0; i < count; ++i) repeated.insert(repeated.end(), element.begin(), element.end());
  const Signature message = spelled(element).times(count);
  RC_ASSERT(message.agrees_with(spelled(repeated)));
  RC_ASSERT(message.agrees_with(Signature::untyped(4 * repeated.size())));
  RC_ASSERT(message.fits(spelled(element)));
  repeated[*rc::gen::inRange<int>(0, repeated.size())].flip();
  RC_ASSERT(!message.agrees_with(spelled(repeated)));
  RC_ASSERT(!spelled(repeated).fits(spelled(element)));
}

RC_GTEST_PROP(MpiRounds, AreThoseOfTheBestOrderOfReceiving, ()) {
  auto left_in = *rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 30));
  Rounds rounds;
  for (const int round : left_in) rounds.receive(round);
  std::ranges::sort(left_in);
  int best = 0;
  for (const int round : left_in) best = std::max(best + 1, round);
  RC_ASSERT(rounds.longest_chain() == best);
  RC_ASSERT(rounds.send() == best + 1);
}

}  // namespace
}  // namespace mpiwatch
}  // namespace parlabs
