// What the names in one function stand for: registers, variables and labels, by scope.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "gpusim/ptx/linking.hpp"
#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

struct Symbol {
  Space space;
  std::uint64_t address;  // in that space; a local one counts from the start of the frame
  std::uint64_t size;
  std::optional<std::uint32_t> function{};  // its number, if it is one
  bool defined = true;
  bool is_depot = false;  // it holds all of a function's local arrays
};

using ModuleSymbols = Linked<Symbol>;

// Gives a __shared__ variable its address. All the extern ones are the same memory.
Symbol place_shared(Program& program, const syntax::Variable& variable);

class Symbols {
 public:
  // Lays out the parameters and the frame of `function`.
  Symbols(const syntax::Function& source, const ModuleSymbols& outer, std::size_t text,
          Program& program, Function& function);

  // A register gets its rows when it is first named.
  std::optional<Slot> find_register(const std::string& name, std::uint32_t scope);
  Slot carry_flag();  // 0 or 1, in 64 bits
  const Symbol* find_variable(const std::string& name, std::uint32_t scope) const;
  const syntax::Label& label(const std::string& name, std::uint32_t scope) const;

  // Cooperative groups find the memory for a grid-wide barrier in %envreg1 and %envreg2.
  bool reads_grid_workspace = false;

 private:
  template <class T>
  using Scoped = std::map<std::pair<std::uint32_t, std::string>, T>;

  template <class T>
  const T* find(const Scoped<T>& names, const std::string& name, std::uint32_t scope) const;
  Slot given_rows(Slot& slot, Type type);
  Function::Parameter place(const syntax::Variable& variable, Space space, std::uint32_t& end);

  const syntax::Function& source_;
  const ModuleSymbols& outer_;
  std::size_t text_;
  Function& function_;
  Scoped<const syntax::Registers*> declared_;
  Scoped<Slot> registers_;
  Slot carry_flag_;
  Scoped<Symbol> variables_;
  Scoped<const syntax::Label*> labels_;
};

}  // namespace parlabs::gpusim
