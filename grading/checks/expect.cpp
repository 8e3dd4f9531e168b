#include "checks/expect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "checks/wrong_elements.hpp"
#include "driver/value.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

constexpr std::size_t most_listed = 10;

template <class T>
std::string shown(T number) {
  return is_poison(number) ? "unset" : text(number);
}

template <class T>
std::string list_of(const std::vector<T>& numbers) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(numbers.size(), most_listed); ++i) {
    words.push_back(shown(numbers[i]));
  }
  if (numbers.size() > most_listed) words.emplace_back("...");
  return "{" + joined(words, ", ") + "}";
}

bool is_near(double got, Near expected) {
  return std::abs(got - expected.value) <= expected.tolerance;  // false for a NaN
}

[[noreturn]] void wrong_number(const std::string& what, double got, double expected,
                               const std::string& details = "") {
  std::string got_text = to_text(got);
  std::string expected_text = to_text(expected);
  std::string advice;
  if (is_poison(got)) {
    got_text = "unset";
    advice =
        "\nOutputs and scratch space start as NaN, not 0. It is still there if a cell was "
        "skipped, only added to, or read before it was written.";
  } else if (got_text == expected_text) {
    got_text = fmt::format("{}", got);
    expected_text = fmt::format("{}", expected);
    advice = "\nThat is close, but further off than rounding in double can be. Is there a float?";
  }
  wrong(text(what, " is ", got_text, ", expected ", expected_text, details, advice));
}

template <class T>
bool are_unset(const Indices& bad, const std::vector<T>& got) {
  return std::ranges::all_of(bad, [&](std::size_t i) { return is_poison(got[i]); });
}

// Which elements are wrong, in words, and for a small array all of it.
template <class T>
std::string pattern_of(const Indices& bad, const std::vector<T>& got,
                       const std::vector<T>& expected) {
  if (got.size() == 1) return "";
  std::string pattern = "\n" + wrong_in_array(bad, are_unset(bad, got), got.size());
  if (got.size() > most_listed) return pattern;
  return text(pattern, "\ngot      ", list_of(got), "\nexpected ", list_of(expected));
}

template <class T>
std::string rows_of(const std::vector<T>& matrix, std::size_t width) {
  std::vector<std::string> rows;
  for (auto row = matrix.begin(); row != matrix.end(); row += width) {
    rows.push_back(list_of(std::vector<T>(row, row + width)));
  }
  return joined(rows, " ");
}

template <class Agrees>
Indices wrong_indices(const std::string& what, std::size_t got_size, std::size_t expected_size,
                      Agrees agrees) {
  if (got_size != expected_size) {
    wrong(text(what, " has ", count_of(got_size, "element"), ", expected ", expected_size));
  }
  Indices bad;
  for (std::size_t i = 0; i < got_size; ++i) {
    if (!agrees(i)) bad.push_back(i);
  }
  return bad;
}

template <class T>
Indices unequal(const std::string& what, const std::vector<T>& got,
                const std::vector<T>& expected) {
  return wrong_indices(what, got.size(), expected.size(),
                       [&](std::size_t i) { return got[i] == expected[i]; });
}

// With all the digits where the usual six would not tell the two apart.
template <class T>
std::string difference(T got, T expected) {
  if (shown(got) == shown(expected)) return fmt::format(" is {}, expected {}", got, expected);
  return text(" is ", shown(got), ", expected ", expected);
}

// Poison spreads, so the fault need not lie in the store.
template <class T>
const char* note_on(T got) {
  return is_poison(got)
             ? "\nUnset: nothing was stored there, or else a value that came from unwritten memory."
             : "";
}

template <class T>
void expect_array(const std::string& what, const std::vector<T>& got,
                  const std::vector<T>& expected) {
  const Indices bad = unequal(what, got, expected);
  if (bad.empty()) return;
  wrong(text("element ", bad[0], " of ", what, difference(got[bad[0]], expected[bad[0]]),
             pattern_of(bad, got, expected), note_on(got[bad[0]])));
}

template <class T>
void expect_matrix(const std::string& what, const std::vector<T>& got,
                   const std::vector<T>& expected, std::size_t width) {
  const Indices bad = unequal(what, got, expected);
  if (bad.empty()) return;
  std::string message = text("row ", bad[0] / width, ", column ", bad[0] % width, " of ", what,
                             difference(got[bad[0]], expected[bad[0]]));
  if (got.size() > 1) {
    message += "\n" + wrong_in_matrix(bad, are_unset(bad, got), got.size() / width, width);
  }
  if (got.size() > 1 && got.size() <= most_listed) {
    message += text("\ngot      ", rows_of(got, width), "\nexpected ", rows_of(expected, width));
  }
  wrong(message + note_on(got[bad[0]]));
}

}  // namespace

void wrong(const std::string& message) {
  throw Wrong{message};
}

std::string listed(const std::vector<double>& numbers) {
  return list_of(numbers);
}

std::string listed(const std::vector<int>& numbers) {
  return list_of(numbers);
}

Near sum_of_products(const double* x, const double* y, std::size_t count) {
  long double sum = 0;
  long double magnitude = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const long double product = static_cast<long double>(x[i]) * y[i];
    sum += product;
    magnitude += std::abs(product);
  }
  // Any order of additions errs by less than count * epsilon / 2 * magnitude; this is 8 times that.
  const long double tolerance = 4 * count * std::numeric_limits<double>::epsilon() * magnitude;
  return {static_cast<double>(sum), static_cast<double>(tolerance)};
}

void expect_equal(const std::string& what, long long got, long long expected) {
  if (got == expected) return;
  const bool unset = got == poison_word || is_poison(got);
  wrong(text(what, unset ? " was never written" : text(" is ", got), ", expected ", expected));
}

void expect_equal(const std::string& what, const std::string& got, const std::string& expected) {
  if (got == expected) return;
  wrong(text(what, " is \"", shortened(got, 200), "\", expected \"", expected, "\""));
}

void expect_near(const std::string& what, double got, Near expected) {
  if (!is_near(got, expected)) wrong_number(what, got, expected.value);
}

void expect_equal(const std::string& what, const std::vector<int>& got,
                  const std::vector<int>& expected) {
  expect_array(what, got, expected);
}

void expect_equal(const std::string& what, const std::vector<float>& got,
                  const std::vector<float>& expected) {
  expect_array(what, got, expected);
}

void expect_equal(const std::string& what, const std::vector<int>& got,
                  const std::vector<int>& expected, int columns) {
  expect_matrix(what, got, expected, columns);
}

void expect_equal(const std::string& what, const std::vector<float>& got,
                  const std::vector<float>& expected, int columns) {
  expect_matrix(what, got, expected, columns);
}

void expect_near(const std::string& what, const std::vector<double>& got,
                 const std::vector<Near>& expected) {
  const auto bad = wrong_indices(what, got.size(), expected.size(),
                                 [&](std::size_t i) { return is_near(got[i], expected[i]); });
  if (bad.empty()) return;
  std::vector<double> values(expected.size());
  std::ranges::transform(expected, values.begin(), &Near::value);
  wrong_number(text("element ", bad[0], " of ", what), got[bad[0]], values[bad[0]],
               pattern_of(bad, got, values));
}

}  // namespace parlabs
