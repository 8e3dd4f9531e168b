// PTX that is damaged gets an error, and PTX that the simulator lacks is named.
#include <gmock/gmock.h>

#include <random>

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string kernel_with(const std::string& body) {
  return ".version 8.0\n.entry test() {\n.reg .b32 %r<3>; .reg .b64 %rd; .reg .pred %p;\n" + body +
         "\n}";
}

std::string report_on(const std::string& body) {
  return describe(Bench(kernel_with(body)).launch("test", {1}, {32}, {}));
}

TEST(Ptx, WhatIsLackingIsNamedWhenItRuns) {
  EXPECT_THAT(report_on("add.f16 %r0, %r1, %r2;"),
              HasSubstr("unsupported: the simulator lacks the PTX instruction add.f16"));
  EXPECT_THAT(report_on("add.cc.u32 %r0, %r1, %r2;"), HasSubstr("add.cc.u32"));
  EXPECT_THAT(report_on("add.sat.s32 %r0, %r1, %r2;"), HasSubstr("add.sat.s32"));
  EXPECT_THAT(report_on("cp.async.wait_all;"), HasSubstr("cp.async.wait_all"));
  EXPECT_THAT(report_on("bar.sync 1, 32;"), HasSubstr("named barriers"));
  EXPECT_THAT(report_on("call malloc;"), HasSubstr("the device function malloc"));
  EXPECT_EQ(report_on("mov.pred %p, 0; @%p cp.async.wait_all;"), "");
  EXPECT_THAT([] { Bench(".version 8.0 .global .texref t;"); },
              ThrowsMessage<Unsupported>(HasSubstr(".texref")));
}

TEST(Ptx, MalformedTextIsAnErrorThatSaysWhy) {
  const auto fails = [](const std::string& body, const std::string& words) {
    EXPECT_THAT([&] { report_on(body); }, ThrowsMessage<Malformed>(HasSubstr(words))) << body;
  };
  fails("add.s32 %r0, %r1 %r2;", "line 4: expected ;");
  fails("add.s32 %r0, %r1;", "lacks an operand");
  fails("add.s32 %r3, %r1, %r2;", "needs a register");
  fails("add.s64 %r0, %rd, %rd;", "%r0 is too narrow");
  fails("sqrt.s32 %r0, %r1;", "a type that it cannot have");
  fails("ld.global.v2.u32 %r0, [%rd];", "wrong length");
  fails("bra nowhere;", "no label nowhere");
  fails("{", "found the end");
}

// Whether the text loads. If so its kernels are run, within a small limit of work.
bool loads_and_runs(const std::string& ptx) {
  try {
    Simulator simulator(20'000);
    const Module& module = simulator.load(ptx);
    const Region* array = simulator.memory().allocate(1024);
    simulator.fill({array, array->address}, 1, array->size);
    const std::vector<std::uint64_t> addresses(4, array->address);
    for (const Function& function : module.program.functions) {
      if (!function.is_kernel || function.name.starts_with("prints")) continue;
      simulator.launch({module,
                        function,
                        {1},
                        {40},
                        0,
                        std::string(reinterpret_cast<const char*>(addresses.data()), 32)});
    }
    return true;
  } catch (const Malformed&) {
    return false;
  } catch (const Unsupported&) {
    return false;
  }
}

TEST(Ptx, TextThatIsCutInsideAFunctionIsRefused) {
  const std::string ptx = ptx_of("counters", "clang");
  ASSERT_TRUE(loads_and_runs(ptx));
  const std::size_t start = ptx.find(".entry copy_from_offset");
  for (std::size_t end = start + 1; end < ptx.find("\n}", start); ++end) {
    EXPECT_FALSE(loads_and_runs(ptx.substr(0, end))) << end;
  }
}

TEST(Ptx, DamagedTextIsRefusedOrRunsWithinItsLimits) {
  std::mt19937 random(1);
  std::array<int, 2> outcomes{};
  for (const char* name : {"checks", "programs"}) {
    const std::string whole = ptx_of(name, compilers().back());
    const auto word = [&] {
      const std::size_t first = whole.find_first_of(".%", random() % whole.rfind("ret;"));
      return std::pair(first, whole.find_first_of(".%,;] \t\n", first + 1) - first);
    };
    for (int trial = 0; trial < 100; ++trial) {
      const auto [to, to_size] = word();
      const auto [from, from_size] = word();
      ++outcomes[loads_and_runs(std::string(whole).replace(to, to_size, whole, from, from_size))];
    }
  }
  EXPECT_THAT(outcomes, ::testing::Each(::testing::Gt(10)));
}

}  // namespace
}  // namespace parlabs::gpusim
