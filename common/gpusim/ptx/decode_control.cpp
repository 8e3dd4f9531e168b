// Decodes branches, returns, traps and sleep. Branch targets are statements until the function is
// whole.
#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/out_of_scope.hpp"

namespace parlabs::gpusim {
namespace {

void jump_table(Decoder& decoder) {
  decoder.require_one_of({"idx"});
  const Slot index = decoder.source(0, u32);
  const Slot chosen = decoder.temporary(pred);
  std::uint32_t entry = 0;
  for (const std::string& target : decoder.label(decoder.operand(1).name).branch_targets) {
    decoder.emit(Op::compare, u32, chosen, {index, decoder.constant(entry++)}).mode = equal;
    decoder.emit(Op::branch, {}, {}, {chosen}).target = decoder.label(target).statement;
  }
  decoder.emit(Op::trap);
}

}  // namespace

bool decode_control(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  if (opcode == "bra") {
    decoder.emit(Op::branch).target = decoder.label(decoder.operand(0).name).statement;
  } else if (opcode == "brx") {
    jump_table(decoder);
  } else if (opcode == "call") {
    decode_call(decoder);
  } else if (opcode == "exit" || (opcode == "ret" && decoder.function().is_kernel)) {
    decoder.emit(Op::exit);
  } else if (opcode == "ret") {
    decoder.emit(Op::branch).target = past_the_last_statement;
  } else if (opcode == "trap" || opcode == "brkpt") {
    // That is how grid.sync() ends when the launch has given it no workspace.
    if (decoder.reads_grid_workspace()) throw Unsupported(*out_of_scope("%envreg1"));
    decoder.emit(Op::trap);
  } else if (opcode == "nanosleep") {
    decoder.require_one_of({"u32"});
    decoder.request(Service::sleep, {}, {decoder.source(0, u32)});
  } else if (opcode == "pmevent") {
    decoder.take("mask");
    decoder.operand(0);  // no profiler listens
  } else {
    return false;
  }
  decoder.take("uni");
  return true;
}

}  // namespace parlabs::gpusim
