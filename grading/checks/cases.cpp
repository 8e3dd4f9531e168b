#include "checks/cases.hpp"

#include <cmath>
#include <utility>

namespace parlabs {
namespace {

template <class T>
Expectation first_result_is(const std::string& what, const T& expected) {
  return [=](const Outcome& got) { expect_equal(what, got.result<T>(), expected); };
}

}  // namespace

Expectation expecting(const std::string& what, int expected) {
  return first_result_is(what, expected);
}

Expectation expecting(const std::string& what, const Ints& expected) {
  return first_result_is(what, expected);
}

Expectation expecting(const std::string& what, const Floats& expected) {
  return first_result_is(what, expected);
}

void any_result(const Outcome&) {}

std::vector<Near> unrounded(const Doubles& values) {
  std::vector<Near> exact;
  exact.reserve(values.size());
  for (const double value : values) exact.push_back({value, 0});
  return exact;
}

Case team_case(const std::string& function, const std::string& input, int threads, Values arguments,
               Expectation expect) {
  return {.label = text(input, ", ", count_of(threads, "thread")),
          .function = function,
          .workers = threads,
          .arguments = std::move(arguments),
          .expect = std::move(expect)};
}

Case formula_case(const std::string& function, const std::string& label, Values arguments,
                  Near right, const std::string& advice) {
  const auto expect = [=](const Outcome& got) {
    const auto answer = got.result<double>();
    if (std::abs(answer - right.value) <= right.tolerance) return;
    wrong(text(function, " is ", answer, ", expected ", right.value, "\n", advice));
  };
  return {
      .label = label, .function = function, .arguments = std::move(arguments), .expect = expect};
}

}  // namespace parlabs
