// Virtual ranks share one process, and must still act as processes of their own.
#include <gmock/gmock.h>

#include <cstdlib>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "tests/run/project.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAreArray;

constexpr int ranks = 17;

// The body's first line is line 20. At each TURN all other ranks get to run.
std::string in_main(const std::string& headers, const std::string& body) {
  return R"(#include <mpi.h>
#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#define WORLD MPI_COMM_WORLD
#define TURN MPI_Barrier(WORLD)
)" + headers +
         R"(
int rank, size;

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);

)" + body +
         "\n  MPI_Finalize();\n  return 0;\n}\n";
}

nlohmann::json run(const Project& project, const std::string& words, int status = 0) {
  return project.run("--ranks " + std::to_string(ranks) + " " + words, status);
}

std::vector<std::string> lines_of(const nlohmann::json& result) {
  return split(trimmed(result["stdout"].get<std::string>()), '\n');
}

TEST(VirtualRanks, HaveTheirOwnStateInTheCLibrary) {
  const Project project(Files{{"a.c", in_main("static int big[8 << 20];", R"(
  int first = rand(), words = 0, level = 0, verbose = 0, option, length;
  srand(rank);
  srand48(rank);
  big[rank << 18] = rank;
  volatile char local[7 << 20];
  local[0] = rank;
  char text[] = "a,b,c", name[MPI_MAX_PROCESSOR_NAME];
  for (char* word = strtok(text, ","); word != NULL; word = strtok(NULL, ",")) { ++words; TURN; }
  while ((option = getopt(argc, argv, "vn:")) != -1) {
    TURN;
    if (option == 'n') level = atoi(optarg); else ++verbose;
  }
  int pid = getpid(), highest = 0;
  MPI_Allreduce(&pid, &highest, 1, MPI_INT, MPI_MAX, WORLD);
  assert(big[rank << 18] == rank && big[(rank + 1) << 18] == 0 && local[0] == rank);
  assert((pid == highest) == (rank == size - 1));
  MPI_Get_processor_name(name, &length);
  printf("%s: %d %d ", name, first, rand());
  TURN;
  printf("%ld %d %d %d %s\n", lrand48(), words, level, verbose, argv[optind]);)")}});
  const nlohmann::json result = run(project, "a.c -- -v -n 7 rest");
  std::srand(1);
  const int first = std::rand();
  std::vector<std::string> lines;
  for (int rank = 0; rank < ranks; ++rank) {
    std::srand(rank);
    srand48(rank);
    lines.push_back(
        text("host", rank, ": ", first, " ", std::rand(), " ", lrand48(), " 3 7 1 rest"));
  }
  EXPECT_THAT(lines_of(result), UnorderedElementsAreArray(lines));
}

TEST(VirtualRanks, HaveTheirOwnStreamsAndOnlyRankZeroHasInput) {
  const Project project(Files{{"in.txt", "4 5"}, {"a.cpp", in_main("#include <iostream>", R"(
  std::ios::sync_with_stdio(false);
  int a = -1, b = -1;
  if (rank == 0) sleep(1);
  const int read = scanf("%d", &a);
  std::cin >> b;
  assert(rank == 0 ? a == 4 && b == 5 : read == EOF && std::cin.fail());
  if (rank == 1) std::cout << std::hex;
  if (rank == 2) assert(freopen("two.txt", "w", stdout) != nullptr);
  TURN;
  if (rank < 3) std::cout << 255;
  TURN;
  if (rank < 3) puts("!");
  if (rank == 2) fclose(stdout);)")}});
  EXPECT_THAT(lines_of(run(project, "a.cpp <in.txt")), UnorderedElementsAreArray({"255!", "ff!"}));
  EXPECT_EQ(read_file(project.folder() / "two.txt"), "255!\n");
}

TEST(VirtualRanks, SleepAndReadEveryClockInVirtualTime) {
  const Project project(Files{{"a.cpp", in_main("#include <thread>", R"(
  using namespace std::chrono;
  timeval before, after;
  gettimeofday(&before, nullptr);
  const auto steady = steady_clock::now();
  const auto date = system_clock::now();
  const time_t day = time(nullptr);
  const clock_t ticks = clock();
  sleep(1000);
  usleep(200000);
  std::this_thread::sleep_for(milliseconds(50));
  std::thread([] { usleep(10); }).join();
  gettimeofday(&after, nullptr);
  assert(day > 1700000000);
  if (rank == 5) {
    printf("%.3f %.3f %.3f %.3f %.3f %ld", MPI_Wtime(), 1.0 * (clock() - ticks) / CLOCKS_PER_SEC,
           after.tv_sec - before.tv_sec + 1e-6 * (after.tv_usec - before.tv_usec),
           duration<double>(steady_clock::now() - steady).count(),
           duration<double>(system_clock::now() - date).count(), time(nullptr) - day);
  })")}});
  const nlohmann::json result = run(project, "a.cpp");
  EXPECT_EQ(result["stdout"], "1000.250 1000.250 1000.250 1000.250 1000.250 1000");
  EXPECT_NEAR(result["metrics"]["virtual_seconds"], 1000.25, 1e-3);
  EXPECT_LT(result["metrics"]["wall_seconds"], 1000);
}

TEST(VirtualRanks, StartWhateverTheTemporaryFolderIsCalled) {
  const ScratchFolder folder;
  fs::create_directory(folder / "t, x");
  write_file(folder / "a.c", in_main("", ""));
  for (const std::string count : {"2", "17"}) {
    const Typed typed = type(
        R"(TMPDIR="$PWD/t, x" "$parlabs" run a.c --format json --ranks )" + count, folder.path());
    EXPECT_GT(typed.json()["metrics"]["virtual_seconds"], 0) << typed.printed;
  }
}

TEST(VirtualRanks, MoveDataThroughWindows) {
  const Project project(Files{{"a.c", in_main("static int cells[2];", R"(
  MPI_Win window;
  int one = 1, got = -1;
  MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&rank, 1, MPI_INT, (rank + 1) % size, 0, 1, MPI_INT, window);
  MPI_Accumulate(&one, 1, MPI_INT, 0, 1, 1, MPI_INT, MPI_SUM, window);
  MPI_Win_fence(0, window);
  TURN;
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
  MPI_Get(&got, 1, MPI_INT, 0, 1, 1, MPI_INT, window);
  MPI_Win_unlock(0, window);
  assert(got == size && cells[0] == (rank + size - 1) % size);
  MPI_Win_free(&window);)")}});
  const nlohmann::json result = run(project, "a.c");
  EXPECT_THAT(found_in(result), IsEmpty());
  EXPECT_GT(result["metrics"]["virtual_seconds"], 0);
}

TEST(VirtualRanks, NameWhatTheyCannotRun) {
  const Project project(Files{{"a.cpp", in_main("#include <thread>", R"(  MPI_File file;
  if (argv[1][0] == 'f') MPI_File_open(WORLD, "x", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  if (argv[1][0] == 'c') assert(chdir("..") == 0);
  if (argv[1][0] == 't') std::thread([] { TURN; }).join();
  MPI_Datatype type;
  if (argv[1][0] == 'm') MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &type);)")}});
  const std::tuple<std::string, std::string, std::string> gaps[] = {
      {"f", "21", "MPI_File_open"},
      {"c", "22", "chdir"},
      {"t", "23", "further thread"},
      {"m", "25", "MPI_Type_match_size"}};
  for (const auto& [argument, line, name] : gaps) {
    const nlohmann::json result = run(project, "a.cpp -- " + argument, 2);
    EXPECT_THAT(found_in(result), ElementsAre("unsupported a.cpp:" + line));
    EXPECT_THAT(result["findings"].dump(), HasSubstr(name));
  }
}

TEST(VirtualRanks, CrashAtALocalArrayThatNoStackHolds) {
  const Project project(Files{{"a.c", in_main("", R"(  volatile char local[atoi(argv[1]) << 20];
  local[0] = 1; assert(local[0] == 1);)")}});
  EXPECT_THAT(found_in(run(project, "a.c -- 12", 1)), ElementsAre(HasSubstr("crash a.c:2")));
}

TEST(VirtualRanks, MakeTheSameGridsGroupsAndDatatypesAsOpenMpi) {
  const Project project(
      Files{{"a.c", read_file(tools_folder() / "grading/tests/run/local_calls.c")}});
  const auto lines_on = [&](int count) {
    return split(project.run(text("a.c --ranks ", count), 0)["stdout"].get<std::string>(), '\n');
  };
  const Words real = lines_on(12);
  EXPECT_GT(real.size(), 2000U);
  EXPECT_THAT(lines_on(ranks), ::testing::ContainerEq(real));
}

}  // namespace
}  // namespace parlabs::testing
