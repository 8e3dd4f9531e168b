#include "checks/diagnostics.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace parlabs {
namespace {

using ::testing::HasSubstr;

const Source source{"sum.cu", "one\n  two\r\nthree\n"};

TEST(Diagnostics, ReadsNvcc) {
  const Finding error = compile_error(
      "sum.cu(1): warning #177-D: variable \"a\" was never referenced\n"
      "sum.cu(2): error: identifier \"x\" is undefined\n\n1 error detected in the compilation\n",
      source);
  EXPECT_EQ(error.message, "identifier \"x\" is undefined");
  EXPECT_EQ(error.locations, (std::vector<Location>{{"sum.cu", 2, "", "two"}}));
}

TEST(Diagnostics, FindsTheStudentsLineAfterAnErrorInAHeader) {
  const Finding error = compile_error(
      "In file included from sum.cu:1:\n/usr/include/a.h:9:3: error: no member named 'b'\n"
      "sum.cu:3:1: note: in instantiation of function template\n",
      source);
  EXPECT_EQ(error.locations.at(0).line, 3);
}

TEST(Diagnostics, ShowsSignaturesAsStudentsWriteThem) {
  const Finding error = link_error(
      "d.cpp:(.text+0x3): undefined reference to `dot(std::vector<double, std::allocator<double> > "
      "const&, ompi_communicator_t*)'\n",
      source, {});
  EXPECT_THAT(error.message, HasSubstr("dot(std::vector<double> const&, MPI_Comm)"));
}

RC_GTEST_PROP(Diagnostics, AnyLogGivesAShortFinding, ()) {
  const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
      "sum.cu", ":", "2", "(", ")", ": ", "error", "warning", "\n", "In file included from ",
      "undefined reference to `", "'", ", std::allocator<", ">"));
  std::string log;
  for (const std::string& piece : pieces) log += piece;
  RC_ASSERT(compile_error(log, source).message.size() < 1000U);
  RC_ASSERT(compile_warnings(log, source).size() <= 3U);
  RC_ASSERT(link_error(log, source, {}).kind == Kind::compile_error);
}

}  // namespace
}  // namespace parlabs
