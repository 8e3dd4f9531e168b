#include "gpusim/tests/same_as_host.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

constexpr std::uint32_t threads = 1024;

std::string register_type(std::size_t size) {
  return size == 8 ? ".b64 " : size == 2 ? ".b16 " : ".b32 ";
}

std::string kernel_around(const std::string& statement, const std::vector<std::size_t>& sizes) {
  std::string body;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::string name(1, "dabce"[i]);
    const std::string type = register_type(sizes[i]);
    body.append(".reg ").append(type).append(name).append(";");
    if (i == 0) continue;
    body.append("ld.global").append(type).append(name).append(",[at+");
    body.append(std::to_string(8 * (i - 1))).append("];\n");
    // 3 * 43691 is 1 in 16 bits, and leaves rubbish in the simulator's upper ones.
    for (const char* factor : {",3;", ",43691;"}) {
      if (sizes[i] == 2) body.append("mul.lo.u16 " + name).append(",").append(name + factor);
    }
  }
  return R"(.version 8.0 .target sm_75 .address_size 64
    .entry test(.param .u64 operands) {
      .reg .b64 at; .reg .b32 tid; .reg .pred p, q;
      ld.param.u64 at, [operands]; mov.u32 tid, %tid.x; mad.wide.u32 at, tid, 32, at;)" +
         body + statement + "; st.global" + register_type(sizes[0]) + "[at+24], d; }";
}

}  // namespace

void run(const Check& check) {
  std::mt19937_64 random(1);
  std::vector<Operands> before(threads);
  for (Operands& operands : before) {
    for (std::size_t i = 0; i < check.makers.size(); ++i) operands[i] = check.makers[i](random);
  }
  Bench bench(kernel_around(check.statement, check.sizes));
  const std::uint64_t address = bench.holding(before);
  ASSERT_EQ(describe(bench.launch("test", {1}, {threads}, {address})), "") << check.statement;
  const std::vector<Operands> after = bench.read<Operands>(address, threads);
  std::ostringstream wrong;
  for (std::uint32_t i = 0; i < threads && wrong.tellp() < 500; ++i) {
    const Bits got = check.canonical(after[i][3]);
    const Bits expected = check.on_host(before[i]);
    if (std::max(got, expected) - std::min(got, expected) <= check.slack) continue;
    wrong << std::hex << '\n' << got << ", not " << expected << ", for";
    for (std::size_t k = 0; k < check.makers.size(); ++k) wrong << ' ' << before[i][k];
  }
  EXPECT_TRUE(wrong.str().empty()) << check.statement << wrong.str();
}

}  // namespace parlabs::gpusim
