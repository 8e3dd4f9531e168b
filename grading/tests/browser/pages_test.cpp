// The pages of `grade` and `run`, as a browser lays them out on a phone and on a desktop.
#include "report/markup.hpp"
#include "tests/browser/browser.hpp"
#include "tests/commands.hpp"

#include <gtest/gtest-spi.h>

namespace parlabs::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

using Strings = std::vector<std::string>;

std::string page_of_run(const std::string& file, const std::string& source,
                        const std::string& options = "") {
  const ScratchFolder folder;
  write_file(folder / file, source);
  return type("\"$parlabs\" run --format html " + file + " " + options, folder.path()).printed;
}

TEST_F(Browser, ShowsTheThreadsAndRanksOfALab) {
  const auto page = open(type("\"$parlabs\" grade lab03 --solution --format html").printed);
  EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("100/100"));
  EXPECT_THAT(
      page["figures"].get<Strings>(),
      ElementsAre("What each thread did", "Speedup beside Amdahl's law", "Timeline of 8 ranks"));
}

TEST_F(Browser, ShowsTheKernelsOfALab) {
  const auto page = open(type("\"$parlabs\" grade lab05 --solution --format html").printed);
  EXPECT_THAT(page["figures"].get<Strings>(),
              IsSupersetOf({"Counters by line", "Warps by step",
                            "The worst access to shared memory, by banks"}));
}

TEST_F(Browser, ShowsALabsOwnPictures) {
  const auto page = open(type("\"$parlabs\" grade lab26 --solution --format html").printed);
  EXPECT_THAT(page["figures"].get<Strings>(), Contains("Two jobs, and your fits"));
}

const std::string ring = R"(#include <mpi.h>
int main(int argc, char** argv) {
  int rank, size, got;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int next = (rank + 1) % size, last = (rank + size - 1) % size;
#ifdef HANG
  MPI_Send(&rank, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
#endif
  for (int round = 0; round < 50; ++round)
    MPI_Sendrecv(&rank, 1, MPI_INT, next, 0, &got, 1, MPI_INT, last, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Finalize();
})";

TEST_F(Browser, ShowsADeadlock) {
  const auto page = open(page_of_run("ring.c", ring, "--ranks 4 -D HANG"));
  EXPECT_THAT(page["figures"].get<Strings>(),
              ElementsAre("The deadlock: who waits for whom", "Timeline of 4 ranks"));
}

TEST_F(Browser, ShowsASummaryOfManyRanks) {
  const auto page = open(page_of_run("ring.c", ring, "--ranks 256"));
  EXPECT_THAT(
      page["figures"].get<Strings>(),
      ElementsAre("Timeline of 256 ranks", "Close-up of a busy stretch", "Who sends to whom"));
}

TEST_F(Browser, ShowsMarkupInCodeAndPrintingAsText) {
  const auto page = open(page_of_run("fill.cu", R"cuda(#include <cstdio>
__global__ void fill(int* out) {
  out[32 * threadIdx.x] = 1;  // </td></title></svg><img src=x onerror=alert(1)>
}
int main() {
  int* out;
  cudaMalloc(&out, 4096);
  fill<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  std::puts("</pre><script>alert(2)</script>");
})cuda"));
  EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("</svg><img src=x onerror=alert(1)>"));
  EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("</pre><script>alert(2)</script>"));
}

TEST_F(Browser, NoticesAPageThatIsTooWideForAPhone) {
  EXPECT_NONFATAL_FAILURE(open(html_page("", "<div style=\"width: 700px\">wide</div>")),
                          "the page scrolls sideways");
}

}  // namespace
}  // namespace parlabs::testing
