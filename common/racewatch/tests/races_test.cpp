// Planted races, each of which prints the right answer. ompclock's constructs_test has the rest:
// correct programs that must raise no alarm.
#include <cstdlib>

#include "ompclock/tests/programs.hpp"
#include "process/files.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

// The two sides of each race are marked.
const Programs programs(
    "#include <algorithm>\n#include <vector>\nint total;\nstd::vector<long> v(64);",
    {
        {"shared_sum", R"(
  int sum = 0;
  #pragma omp parallel for
  for (int i = 0; i < 8; ++i) sum += i;  // first, second
  return true;)"},
        {"global", R"(
  #pragma omp parallel
  total = 1;  // first, second
  return true;)"},
        {"short_dynamic_loop", R"(
  #pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < 2; ++i) v[i] = v[i + 1];  // first, second
  return true;)"},
        {"short_guided_loop", R"(
  #pragma omp parallel for schedule(guided)
  for (std::size_t i = 1; i < v.size() / 16; ++i) v[i] = v[i - 1];  // first, second
  return true;)"},
        {"missing_barrier", R"(
  #pragma omp parallel
  {
    v[omp_get_thread_num()] = 1;  // first
    v[32 + omp_get_thread_num()] = v[omp_get_thread_num() ^ 1];  // second
  }
  return true;)"},
        {"nowait", R"(
  #pragma omp parallel
  {
    #pragma omp for nowait
    for (int i = 0; i < 8; ++i) v[i] = i;  // first
    #pragma omp single
    total = v[0];  // second
  }
  return true;)"},
        {"master_and_single", R"(
  #pragma omp parallel
  {
    #pragma omp master
    v[0] = 1;  // first
    #pragma omp single
    v[1] = v[0];  // second
  }
  return true;)"},
        {"sections", R"(
  #pragma omp parallel sections
  {
    v[0] = 1;  // first
    #pragma omp section
    v[1] = v[0];  // second
  }
  return true;)"},
        {"outside_ordered", R"(
  #pragma omp parallel for ordered schedule(dynamic)
  for (int i = 0; i < 2; ++i) {
    #pragma omp ordered
    v[i] = i;
    total = i;  // first, second
  }
  return true;)"},
        {"two_tasks", R"(
  #pragma omp parallel
  #pragma omp single
  {
    #pragma omp task
    v[0] = 1;  // first
    #pragma omp task
    v[1] = v[0];  // second
  }
  return true;)"},
        {"missing_taskwait", R"(
  #pragma omp parallel
  #pragma omp single
  {
    #pragma omp task
    v[0] = 1;  // first
    v[1] = v[0];  // second
  }
  return true;)"},
        {"taskloop", R"(
  #pragma omp parallel
  #pragma omp single
  #pragma omp taskloop
  for (int i = 0; i < 2; ++i) total += i;  // first, second
  return true;)"},
        {"two_critical_names", R"(
  #pragma omp parallel
  if (omp_get_thread_num() == 0) {
    #pragma omp critical(one)
    ++total;  // first
  } else {
    #pragma omp critical(other)
    ++total;  // second
  }
  return true;)"},
        {"read_before_the_reduction_ends", R"(
  double sum = 0;
  #pragma omp parallel
  {
    #pragma omp for reduction(+ : sum) nowait  // first
    for (int i = 0; i < 8; ++i) sum += i;
    #pragma omp master
    total = sum;  // second
  }
  return true;)"},
        {"library_copy", R"(
  #pragma omp parallel
  std::copy(v.begin(), v.begin() + n / 32, v.begin() + 32);  // first, second
  return true;)"},
    });

TEST(RaceCheck, NamesBothLinesOfEachRace) {
  for (const auto& [name, body] : programs.all()) {
    for (const int threads : {2, 8}) {
      const PartReport report = programs.check({name}, {threads});
      for (const char* side : {"first", "second"}) {
        EXPECT_TRUE(
            finds(report, Check::safety, Kind::race, programs.line_of(name, side), "writes"))
            << name << " on " << threads;
      }
    }
  }
}

TEST(RaceCheck, SaysWhatIsShared) {
  const auto says = [](const std::string& name, const std::string& words) {
    return finds(programs.check({name}, {2}), Check::safety, Kind::race, 0, words);
  };
  EXPECT_TRUE(says("shared_sum", "a local variable"));
  EXPECT_TRUE(says("global", "the variable total"));
  EXPECT_TRUE(says("short_dynamic_loop", "byte 8 of an array or object of 512 bytes"));
  EXPECT_TRUE(says("sections", "thread 0 writes"));
  EXPECT_TRUE(says("sections", "thread 1 reads"));
}

// libomp is moved too, since it also looks for Archer in its own folder.
TEST(RaceCheck, IsNotGradedWithoutArcher) {
  const ScratchFolder folder;
  const fs::path libomp = fs::canonical(required_tool("libomp", "libomp-dev"));
  fs::copy_file(libomp, folder / "libomp.so.5");
  setenv("PARLABS_LIBOMP", (folder / "libomp.so.5").c_str(), 1);
  setenv("PARLABS_ARCHER", "/dev/null", 1);
  const Item safety = programs.check({"nothing"}, {2}).items.at(Check::safety);
  unsetenv("PARLABS_LIBOMP");
  unsetenv("PARLABS_ARCHER");
  EXPECT_EQ(safety.status, Status::error);
  EXPECT_THAT(safety.note, ::testing::HasSubstr("Archer did not start"));
}

TEST(RaceCheck, NamesWhatLibompLacks) {
  const Programs offload("", {{"target", "\n#pragma omp target\n{}\nreturn true;"}});
  EXPECT_TRUE(finds(offload.check({"target"}, {2}), Check::safety, Kind::unsupported, 0,
                    "GOMP_target_ext"));
}

}  // namespace
}  // namespace parlabs::testing
