// How a grader says that a result is wrong. Each helper throws at the first difference.
#pragma once

#include <string>
#include <vector>

#include "process/words.hpp"

namespace parlabs {

struct Wrong {
  std::string message;
};

// The first line says what happened; further lines say what to think about.
[[noreturn]] void wrong(const std::string& message);

// "{1, 2, 3}", cut short with "..." when long.
std::string listed(const std::vector<double>& numbers);
std::string listed(const std::vector<int>& numbers);

// A floating-point result, and how far from it a right answer may round.
struct Near {
  double value;
  double tolerance;
};

// The sum of x[i] * y[i] in extended precision, with the rounding error that any order of
// additions in double can have.
Near sum_of_products(const double* x, const double* y, std::size_t count);

// `what` names the result as the student knows it: "y", "the sum on rank 0".
void expect_equal(const std::string& what, long long got, long long expected);
void expect_equal(const std::string& what, const std::string& got, const std::string& expected);
void expect_near(const std::string& what, double got, Near expected);

// For arrays the message has the first wrong index and the pattern of the wrong ones.
void expect_equal(const std::string& what, const std::vector<int>& got,
                  const std::vector<int>& expected);
void expect_near(const std::string& what, const std::vector<double>& got,
                 const std::vector<Near>& expected);
// Floats are compared exactly, so give inputs on which nothing rounds: see Random::halves.
void expect_equal(const std::string& what, const std::vector<float>& got,
                  const std::vector<float>& expected);

// For a matrix or an image, stored row after row, it has the row, the column and the shape of the
// wrong elements.
void expect_equal(const std::string& what, const std::vector<int>& got,
                  const std::vector<int>& expected, int columns);
void expect_equal(const std::string& what, const std::vector<float>& got,
                  const std::vector<float>& expected, int columns);

}  // namespace parlabs
