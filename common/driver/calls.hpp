// The typed call layer: a lab's driver.cpp names the functions that the judge may call.
//
//   void parlabs::expose_functions() { expose("dot", dot); }
//
// Parameters take the call's arguments in order. Those passed by non-const reference are sent
// back afterwards, behind the return value. A lambda with no captures can adapt any other shape.
#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "driver/value.hpp"

namespace parlabs {

// Defined by each lab's driver.cpp.
void expose_functions();

// The arguments of one call, handed out in order.
class Arguments {
 public:
  explicit Arguments(std::vector<Value> values) : values_(std::move(values)) {}
  Value next() { return std::move(values_.at(taken_++)); }

 private:
  std::vector<Value> values_;
  std::size_t taken_ = 0;
};

// Holds one parameter during a call. Models specialise it, for a communicator or device memory.
template <class P>
class Parameter {
 public:
  explicit Parameter(Arguments& arguments) : held_(arguments.next().as<Held>()) {}
  P get() { return held_; }
  void send_back(std::vector<Value>& results) const {
    if constexpr (std::is_same_v<P, Held&>) results.emplace_back(held_);
  }

 private:
  using Held = std::remove_cvref_t<P>;
  Held held_;
};

namespace detail {

using Function = std::function<std::vector<Value>(Arguments&)>;
void add_function(const std::string& name, Function function);
void begin_timing();
void end_timing();

}  // namespace detail

template <class Result, class... Ps>
void expose(const std::string& name, Result (*function)(Ps...)) {
  detail::add_function(name, [function]([[maybe_unused]] Arguments& arguments) {
    std::tuple<Parameter<Ps>...> held{Parameter<Ps>(arguments)...};  // braces keep the order
    std::vector<Value> results;
    std::apply(
        [&](auto&... parameters) {
          detail::begin_timing();
          if constexpr (std::is_void_v<Result>) {
            function(parameters.get()...);
            detail::end_timing();
          } else {
            const Result result = function(parameters.get()...);
            detail::end_timing();
            results.emplace_back(result);
          }
          (parameters.send_back(results), ...);
        },
        held);
    return results;
  });
}

template <class Lambda>
void expose(const std::string& name, Lambda lambda) {
  expose(name, +lambda);
}

}  // namespace parlabs
