// Decodes what threads do together: shuffles, votes, matches and barriers.
#include "gpusim/ptx/decoder.hpp"

namespace parlabs::gpusim {
namespace {

void shuffle(Decoder& decoder) {
  decoder.require_one_of({"sync"});
  decoder.require_one_of({"b32"});
  const std::uint8_t mode = decoder.require_one_of({"up", "down", "bfly", "idx"});
  const auto [value, in_range] = decoder.destinations(u32, pred);
  Instruction& instruction = decoder.emit(Op::shuffle, u32, value,
                                          {decoder.source(4, u32), decoder.source(1, u32),
                                           decoder.source(2, u32), decoder.source(3, u32)});
  instruction.mode = mode;
  instruction.out[1] = in_range;
}

void vote(Decoder& decoder) {
  decoder.require_one_of({"sync"});
  const std::uint8_t mode = decoder.require_one_of({"all", "any", "uni", "ballot"});
  const Type type = decoder.take_type();
  decoder
      .emit(Op::vote, type, decoder.destination(0, u32),
            {decoder.source(2, u32), decoder.source(1, pred)})
      .mode = mode;
}

void match(Decoder& decoder) {
  decoder.require_one_of({"sync"});
  const std::uint8_t mode = decoder.require_one_of({"all", "any"});
  const Type type = decoder.take_type();
  const auto [lanes, all_match] = decoder.destinations(u32, pred);
  Instruction& instruction =
      decoder.emit(Op::match, type, lanes, {decoder.source(2, u32), decoder.source(1, type)});
  instruction.mode = mode;
  instruction.out[1] = all_match;
}

// A barrier for some of a block's warps, which wait in a loop while the others take their turns.
void named_barrier(Decoder& decoder, bool waits) {
  const Slot name = decoder.source(0, u32);
  const Slot openings =
      decoder.request(Service::arrive, decoder.temporary(u32), {name, decoder.source(1, u32)});
  if (!waits) return;
  const std::uint32_t again = decoder.here();
  const Slot opened =
      decoder.request(Service::has_opened, decoder.temporary(pred), {name, openings});
  Instruction& branch = decoder.emit(Op::branch, {}, {}, {opened});
  branch.inverted = true;
  branch.target = again;
}

void barrier(Decoder& decoder) {
  if (decoder.take("warp")) {
    decoder.require_one_of({"sync"});
    decoder.emit(Op::sync_warp, {}, {}, {decoder.source(0, u32)});
    return;
  }
  decoder.take("cta");
  const bool any_site = !decoder.take("aligned") && decoder.opcode() == "barrier";
  enum Kind { sync, arrive, reduce };
  const std::uint8_t kind = decoder.require_one_of({"sync", "arrive", "red"});
  const bool tallies = kind == reduce;
  if (tallies && decoder.operand_count() > 3) throw Unsupported("a count at a named barrier");
  if (!tallies && (kind == arrive || decoder.operand_count() > 1)) {
    return named_barrier(decoder, kind == sync);
  }
  decoder.operand(tallies ? 1 : 0);  // the name means nothing where the whole block waits
  Instruction instruction{.op = Op::barrier, .any_site = any_site};
  if (tallies) {
    instruction.mode = 1 + decoder.require_one_of({"popc", "and", "or"});
    instruction.type = decoder.take_type();
    instruction.out[0] = decoder.destination(0, u32);
    instruction.in[0] = decoder.source(2, pred);
  }
  decoder.program().code.push_back(instruction);
}

}  // namespace

bool decode_collective(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  if (opcode == "shfl") {
    shuffle(decoder);
  } else if (opcode == "vote") {
    vote(decoder);
  } else if (opcode == "match") {
    match(decoder);
  } else if (opcode == "bar" || opcode == "barrier") {
    barrier(decoder);
  } else if (opcode == "activemask") {
    decoder.emit(Op::active_mask, decoder.take_type(), decoder.destination(0, u32));
  } else {
    return false;
  }
  return true;
}

}  // namespace parlabs::gpusim
