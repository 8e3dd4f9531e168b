// The views of a CUDA run, read back from the pages that `run` and `grade` write.
#include <regex>

#include "gpusim/profile/layout.hpp"
#include "models/cuda.hpp"
#include "process/strings.hpp"
#include "tests/run/project.hpp"
#include "views/cuda_views.hpp"

namespace parlabs::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Texts = std::vector<std::string>;

// What stands between each `open` and the next `close`.
Texts between(const std::string& html, const std::string& open, const std::string& close) {
  Texts found;
  for (std::size_t at = 0; (at = html.find(open, at)) != std::string::npos;) {
    at += open.size();
    found.push_back(html.substr(at, html.find(close, at) - at));
  }
  return found;
}

// The cells of each row of the tables of this class, with their tags.
std::vector<Texts> rows_of(const std::string& page, const std::string& table) {
  std::vector<Texts> rows;
  for (const std::string& body : between(page, "<table class=\"" + table + '"', "</table>")) {
    for (const std::string& row : between(body, "<tr", "</tr>")) {
      if (contains(row, "<td")) rows.push_back(between(row, "<td", "</td>"));
    }
  }
  return rows;
}

std::string text_of(const std::string& cell) {
  return std::regex_replace("<" + cell, std::regex("<[^>]*>"), "");
}

// Instructions, lanes, sectors and wavefronts.
Texts counters(const std::string& page, int line) {
  for (const Texts& row : rows_of(page, "cuda-lines")) {
    if (row.size() != 6 || text_of(row[0]) != (line == 0 ? "" : std::to_string(line))) continue;
    return {text_of(row[2]), text_of(row[3]), text_of(row[4]), text_of(row[5])};
  }
  return Texts(4);
}

// The active lanes of each warp, at each step on this line, from the shapes that are drawn.
std::vector<std::vector<std::uint32_t>> steps_on(const std::string& page, int line) {
  std::vector<std::vector<std::uint32_t>> steps;
  for (const Texts& row : rows_of(page, "cuda-steps")) {
    if (text_of(row[0]) != std::to_string(line)) continue;
    steps.emplace_back();
    for (const std::string& cell : std::span(row).subspan(2)) {
      std::uint32_t& lanes = steps.back().emplace_back();
      for (const std::string& box : between(cell, "M", "z")) {
        lanes |= ((1ULL << std::stoi(box.substr(box.find('h') + 1))) - 1) << std::stoi(box);
      }
    }
  }
  return steps;
}

// "wavefront 0, bank 3, word 35: lane 1"
Texts bank_map(const std::string& page) {
  Texts cells;
  const std::vector<Texts> rows = rows_of(page, "cuda-map cuda-banks");
  for (std::size_t wavefront = 0; wavefront < rows.size(); ++wavefront) {
    for (std::size_t bank = 0; bank < rows[wavefront].size(); ++bank) {
      for (const std::string& title : between(rows[wavefront][bank], "title=\"", "\"")) {
        cells.push_back(text("wavefront ", wavefront, ", bank ", bank, ", ", title));
      }
    }
  }
  return cells;
}

// The kernel's body begins on line 3.
std::string program(const std::string& body, const std::string& launches) {
  return "__global__ void kernel(int* x) {\n  const int t = threadIdx.x;\n" + body +
         "\n}\nint main() {\n  int* x;\n  cudaMalloc(&x, 1 << 22);\n  cudaMemset(x, 0, 1 << "
         "22);\n" +
         launches + "\n  cudaFree(x);\n}\n";
}

class CudaViews : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string page_of(const std::string& source, int status = 0,
                             const std::string& options = "") {
    const Typed typed =
        Project({{"main.cu", source}}, GetParam()).type("--format html " + options + " main.cu");
    EXPECT_EQ(typed.status, status) << typed.printed;
    EXPECT_LT(typed.printed.size(), 1'000'000);
    return typed.printed;
  }
};

TEST_P(CudaViews, ShowDivergenceConflictsAndScatteredStores) {
  const std::string page = page_of(program(R"(  __shared__ int tile[2048];  // <b>
  tile[2 * t] = x[64 * blockIdx.x + t];
  __syncthreads();
  if (t % 4 == 0 && t < 48) {
    x[4096 + 1024 * blockIdx.x + 16 * t] = tile[2 * t];
  })",
                                           "kernel<<<5, 96>>>(x);"));
  EXPECT_THAT(page, HasSubstr("  __shared__ int tile[2048];  // &#60;b&#62;"));
  EXPECT_THAT(page, Not(HasSubstr("estimated")));
  const Texts filling = counters(page, 4);
  EXPECT_THAT(std::span(filling).subspan(1), ElementsAre("32.0", "60", "2× 30"));
  EXPECT_EQ(counters(page, 7)[2], "6× 60");
  EXPECT_THAT(steps_on(page, 4), ElementsAre(ElementsAre(~0U, ~0U, ~0U)));
  EXPECT_THAT(steps_on(page, 7), ElementsAre(ElementsAre(0x11111111, 0x1111, 0)));

  Texts expected;
  for (int lane = 0; lane < 32; ++lane) {
    expected.push_back(text("wavefront ", lane / 16, ", bank ", 2 * lane % 32, ", word ", 2 * lane,
                            ": lane ", lane));
  }
  EXPECT_EQ(bank_map(page), expected);
  EXPECT_THAT(page, HasSubstr("It takes 2 wavefronts where 1 could do"));

  const std::vector<Texts> sectors = rows_of(page, "cuda-map");
  ASSERT_EQ(sectors.size(), 8);
  EXPECT_THAT(sectors[1][0], HasSubstr("word 4160: lane 4"));
}

TEST_P(CudaViews, ServeWideAccessesByHalfWarps) {
  const std::string page = page_of(program(R"(  __shared__ double wide[32];
  wide[t] = t;
  __syncthreads();
  x[t] = wide[0];)",
                                           "kernel<<<1, 32>>>(x);"));
  const Texts map = bank_map(page);
  EXPECT_EQ(map.size(), 64);
  EXPECT_THAT(map, Contains("wavefront 0, bank 31, word 31: lane 15"));
  EXPECT_THAT(map, Contains("wavefront 1, bank 0, word 32: lane 16"));
  EXPECT_THAT(page, HasSubstr("It takes 2 wavefronts, which is the least"));
}

TEST_P(CudaViews, SummariseALongRunWithItsExactTotals) {
  const Project project(
      {{"main.cu", program(R"(  int sum = 0;
#pragma unroll 1
  for (int i = 0; i < 1000; ++i) {
    if (t < 8) sum += x[t + i];
    __syncthreads();
  }
  x[4096 + 32 * blockIdx.x + t] = sum;)",
                           "for (int i = 0; i < 2000; ++i) kernel<<<1, 32>>>(x);\n"
                           "kernel<<<300, 32>>>(x);")}},
      GetParam());
  double instructions = 0;
  const nlohmann::json plain = project.run("main.cu", 0);
  for (const auto& launch : plain["metrics"]["kernels"]) {
    instructions += launch["warp_instructions"].get<double>();
  }
  const std::string page = project.type("--format html main.cu").printed;
  EXPECT_LT(page.size(), 30'000);
  EXPECT_THAT(page, HasSubstr("over 2,001 launches. "));
  EXPECT_THAT(page, HasSubstr("estimated from a sample"));
  EXPECT_THAT(page, HasSubstr("from launch 2001."));
  EXPECT_THAT(page, HasSubstr(" times in a row"));
  EXPECT_NEAR(std::stod(counters(page, 0)[0]) * 1e6, instructions, instructions / 200);
  EXPECT_THAT(counters(page, 6)[2], ::testing::EndsWith("4.31 M"));  // 2,300 × 1,000 × 15 / 8
}

TEST_P(CudaViews, ShowAnEndlessLoopAndLeaveItsFindingAsItIs) {
  const Project project({{"main.cu", program(R"(  while (atomicAdd(x + t, 0) == 0 && t % 2 == 0) {
    __syncwarp(0x55555555);
  })",
                                             "kernel<<<8, 64>>>(x);")}},
                        GetParam());
  const Typed page = project.type("--format html --seconds 2 main.cu");
  EXPECT_EQ(page.status, 1);
  EXPECT_THAT(page.printed, HasSubstr("The kernel was stopped in this block"));
  EXPECT_THAT(steps_on(page.printed, 3), Contains(ElementsAre(0x55555555, 0x55555555)));
  const Texts places = between(project.type("--seconds 2 main.cu").printed, "main.cu:", " is here");
  ASSERT_THAT(places, Not(IsEmpty()));
  EXPECT_THAT(page.printed, HasSubstr("main.cu:" + places[0] + " is here"));
}

TEST_P(CudaViews, OutliveACrashOnTheHost) {
  const std::string page = page_of(program("  x[t] = t;", "kernel<<<1, 32>>>(x);\n*x = 1;"), 1);
  EXPECT_THAT(page, HasSubstr("over 1 launch before the run was cut short"));
  EXPECT_EQ(counters(page, 3)[2], "4");
}

INSTANTIATE_TEST_SUITE_P(, CudaViews,
                         ::testing::ValuesIn(has_nvcc() ? Texts{"nvcc", "clang"} : Texts{"clang"}),
                         [](const auto& info) { return info.param; });

TEST(CudaViewsOfALab, TellTheTransposesApart) {
  const SolvedLab lab("lab23");
  const Texts parts = between(lab.type("\"$parlabs\" grade --format html .").printed,
                              ": what your code did", "<h3");
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(rows_of(parts[0], "cuda-map cuda-banks").size(), 32);
  EXPECT_EQ(rows_of(parts[1], "cuda-map cuda-banks").size(), 1);
}

TEST(CudaViewsOfADamagedTrace, StaySmallOrAreLeftOut) {
  namespace profile = gpusim::profile;
  profile::Profile run;
  run.files = {"a.cu"};
  run.lines = {{{0, 1}, 1, 32}, {{0, 3}, 1, 32}};
  run.course.warps = 2;
  run.course.steps = {{.place = {0, 1}, .lanes = {1, 6}}};
  run.worst_shared.facts = run.worst_global.facts = {.size = 4, .lanes = 5, .needed = 1};
  const std::string bytes = to_bytes(run);
  const auto views_of = [](const std::string& given) {
    return cuda_views({{profile::trace_name, 0, given, {}}}, [](const fs::path&) {
      return Source{"a.cu", "a\nb\nc\n"};
    });
  };
  ASSERT_EQ(views_of(bytes).size(), 4);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_THAT(views_of(bytes.substr(0, at)), IsEmpty());
    for (const char byte : {'\0', '\x7f', '\xff'}) {
      std::string damaged = bytes;
      damaged[at] = byte;
      for (const View& view : views_of(damaged)) {
        EXPECT_LT(std::get<View::Markup>(view.content).html.size(), 20'000);
      }
    }
  }
}

}  // namespace
}  // namespace parlabs::testing
