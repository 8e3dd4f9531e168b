// Decodes branches, calls and returns. Branch targets are statements until the function is whole.
#include <algorithm>

#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

using syntax::Operand;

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

// Arguments and results pass through the frames in local memory.
class Frame {
 public:
  explicit Frame(Decoder& decoder) : decoder_(decoder), start_(decoder.temporary(u64)) {
    decoder.emit(Op::frame_address, u64, start_);
  }

  const Symbol& variable(const Operand& named) const {
    const Symbol* symbol = decoder_.variable(named);
    if (symbol == nullptr || symbol->space != Space::local) decoder_.unsupported();
    return *symbol;
  }

  void load(Slot word, std::uint64_t offset) { place(decoder_.emit(Op::load, u32, word), offset); }

  void store(Slot word, std::uint64_t offset) {
    place(decoder_.emit(Op::store, u32, {}, {{}, word}), offset);
  }

  void copy(std::uint64_t to, std::uint64_t from, std::uint64_t size) {
    const Slot word = start_.word(1);  // local addresses have 32 bits, so this row is spare
    for (std::uint64_t done = 0; done < size; done += 4) {
      load(word, from + done);
      store(word, to + done);
    }
  }

  void set_result(const Operand& named, Slot value) {
    for (int i = 0; i < value.rows; ++i) store(value.word(i), variable(named).address + 4 * i);
  }

  Slot argument(const Operand& named, Type type) {
    const Slot value = decoder_.temporary(type);
    for (int i = 0; i < value.rows; ++i) load(value.word(i), variable(named).address + 4 * i);
    return value;
  }

 private:
  void place(Instruction& access, std::uint64_t offset) const {
    access.in[0] = start_.word(0);
    access.space = Space::local;
    access.size = 4;
    access.offset = static_cast<std::int64_t>(offset);
  }

  Decoder& decoder_;
  Slot start_;
};

// False if the library has no such function. Its float version has an f at the end.
bool call_library(Decoder& decoder, Frame& frame, std::string_view name, const Operand& result,
                  const std::vector<Operand>& arguments) {
  constexpr std::string_view prefix = "__nv_";
  if (!name.starts_with(prefix)) return false;
  name.remove_prefix(prefix.size());
  const Type type = f32.with_bits(find_in_library(name) ? 64 : 32);
  if (type == f32 && name.ends_with('f')) name.remove_suffix(1);
  const auto function = find_in_library(name);
  if (!function || arguments.size() != (library[*function].unary != nullptr ? 1 : 2)) return false;
  const Slot value = decoder.temporary(type);
  const Slot second = arguments.size() == 2 ? frame.argument(arguments[1], type) : Slot{};
  decoder.emit(Op::library_call, type, value, {frame.argument(arguments[0], type), second}).target =
      *function;
  frame.set_result(result, value);
  return true;
}

void call_built_in(Decoder& decoder, const std::string& name, const std::vector<Operand>& results,
                   const std::vector<Operand>& arguments) {
  Frame frame(decoder);
  if (name == "vprintf" && arguments.size() == 2 && results.size() == 1) {
    const Slot count = decoder.temporary(u32);
    decoder.emit(Op::print, u32, count,
                 {frame.argument(arguments[0], u64), frame.argument(arguments[1], u64)});
    frame.set_result(results[0], count);
  } else if (name == "__assertfail" && !arguments.empty()) {
    decoder.emit(Op::assert_failed, {}, {}, {frame.argument(arguments[0], u64)});
  } else if (results.size() != 1 || !call_library(decoder, frame, name, results[0], arguments)) {
    throw Unsupported(name.starts_with('%') ? "a call through a function pointer"
                                            : "the device function " + name);
  }
}

void call(Decoder& decoder) {
  const std::size_t first = decoder.operand(0).form == Operand::Form::list ? 1 : 0;
  const std::string& name = decoder.operand(first).name;
  const std::vector<Operand> none;
  const auto& results = first == 1 ? decoder.operand(0).items : none;
  const auto& arguments =
      decoder.operand_count() > first + 1 ? decoder.operand(first + 1).items : none;

  const std::vector<Function>& all = decoder.program().functions;
  const auto callee = std::find_if(all.begin(), all.end(), [&](const Function& function) {
    return function.name == name && !function.is_kernel;
  });
  if (callee == all.end()) return call_built_in(decoder, name, results, arguments);
  if (arguments.size() != callee->parameters.size() || results.size() > callee->results.size()) {
    throw Malformed("a call of " + name + " with the wrong arguments");
  }

  const std::uint32_t next_frame = decoder.function().frame_bytes;
  Frame frame(decoder);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto [offset, size] = callee->parameters[i];
    frame.copy(next_frame + offset, frame.variable(arguments[i]).address, size);
  }
  decoder.emit(Op::call).target = callee - all.begin();
  decoder.function().callees.push_back(callee - all.begin());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto [offset, size] = callee->results[i];
    frame.copy(frame.variable(results[i]).address, next_frame + offset, size);
  }
}

}  // namespace

bool decode_control(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  if (opcode == "bra") {
    decoder.emit(Op::branch).target = decoder.label(decoder.operand(0).name).statement;
  } else if (opcode == "brx") {
    jump_table(decoder);
  } else if (opcode == "call") {
    call(decoder);
  } else if (opcode == "exit" || (opcode == "ret" && decoder.function().is_kernel)) {
    decoder.emit(Op::exit);
  } else if (opcode == "ret") {
    decoder.emit(Op::branch).target = past_the_last_statement;
  } else if (opcode == "trap") {
    decoder.emit(Op::trap);
  } else if (opcode != "nanosleep" || !decoder.take("u32")) {  // a sleep may be of no length
    return false;
  }
  decoder.take("uni");
  return true;
}

}  // namespace parlabs::gpusim
