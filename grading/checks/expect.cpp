#include "checks/expect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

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

// Which elements are wrong, in words, and for a small array all of it.
template <class T>
std::string pattern_of(const std::vector<std::size_t>& bad, const std::vector<T>& got,
                       const std::vector<T>& expected) {
  const std::size_t size = got.size();
  if (size == 1) return "";
  const bool unset = std::ranges::all_of(bad, [&](std::size_t i) { return is_poison(got[i]); });
  const bool one_run = bad.back() - bad.front() + 1 == bad.size();
  std::string which = text(bad.size(), " of the ", size, " elements");
  if (bad.size() == size) {
    which = text("All ", size, " elements");
  } else if (one_run && bad.back() == size - 1) {
    which = "The last " + which;
  } else if (one_run && bad.front() == 0) {
    which = "The first " + which;
  } else if (one_run && bad.size() > 1) {
    which += text(", from ", bad.front(), " to ", bad.back(), ",");
  }
  const bool one = bad.size() == 1;
  const char* verb = unset ? (one ? " was never written." : " were never written.")
                           : (one ? " is wrong." : " are wrong.");
  if (size > most_listed) return text("\n", which, verb);
  return text("\n", which, verb, "\ngot      ", list_of(got), "\nexpected ", list_of(expected));
}

template <class Agrees>
std::vector<std::size_t> wrong_indices(const std::string& what, std::size_t got_size,
                                       std::size_t expected_size, Agrees agrees) {
  if (got_size != expected_size) {
    wrong(text(what, " has ", count_of(got_size, "element"), ", expected ", expected_size));
  }
  std::vector<std::size_t> bad;
  for (std::size_t i = 0; i < got_size; ++i) {
    if (!agrees(i)) bad.push_back(i);
  }
  return bad;
}

}  // namespace

void wrong(const std::string& message) {
  throw Wrong{message};
}

std::string to_text(double number) {
  return number == std::floor(number) ? fmt::format("{:.15g}", number)
                                      : fmt::format("{:.6g}", number);
}

std::string count_of(long long count, const std::string& noun) {
  return text(count, " ", noun, count == 1 ? "" : "s");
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
  const auto bad = wrong_indices(what, got.size(), expected.size(),
                                 [&](std::size_t i) { return got[i] == expected[i]; });
  if (bad.empty()) return;
  wrong(text("element ", bad[0], " of ", what, " is ", shown(got[bad[0]]), ", expected ",
             expected[bad[0]], pattern_of(bad, got, expected)));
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
