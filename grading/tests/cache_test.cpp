#include "toolchain/cache.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "process/files.hpp"
#include "process/parallel.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

class Cache : public ::testing::Test {
 protected:
  void SetUp() override {
    setenv("PARLABS_CACHE", (folder_ / "cache").c_str(), 1);
    write_file(header_, "1");
  }
  void TearDown() override { unsetenv("PARLABS_CACHE"); }

  Job preprocessing(const std::string& source, const std::string& flag = "-DX=2") const {
    return {{{{required_tool("cxx", "g++"), "-E", "-P", flag, "-I", folder_.path(), "-MD", "-MF",
               Job::dependencies, "a.cpp", "-o", Job::product}}},
            "a.cpp",
            "#include \"odd $ #name.h\"\n" + source};
  }

  // The product's text, and whether a command had to run.
  static std::pair<std::string, bool> made(const Job& job) {
    const int before = jobs_run();
    const Product product = make(job);
    return {read_file(product.file.value()), jobs_run() > before};
  }

  using Made = std::pair<std::string, bool>;
  ScratchFolder folder_;
  fs::path header_ = folder_ / "odd $ #name.h";
};

TEST_F(Cache, RunsAgainOnlyForAnotherSourceFlagOrHeader) {
  EXPECT_EQ(made(preprocessing("X")), Made("1\n2\n", true));
  EXPECT_EQ(made(preprocessing("X")), Made("1\n2\n", false));
  EXPECT_EQ(made(preprocessing("X X")), Made("1\n2 2\n", true));
  EXPECT_EQ(made(preprocessing("X", "-DX=3")), Made("1\n3\n", true));

  const auto modified = fs::last_write_time(header_);
  write_file(header_, "4");
  fs::last_write_time(header_, modified);  // as unpacking an archive might
  EXPECT_EQ(made(preprocessing("X")), Made("4\n2\n", true));
  EXPECT_EQ(made(preprocessing("X")), Made("4\n2\n", false));
}

TEST_F(Cache, KeepsTheWarnings) {
  const Job job = preprocessing("#warning careful");
  const std::string first = make(job).log;
  EXPECT_NE(first, "");
  EXPECT_EQ(make(job).log, first);
}

TEST_F(Cache, ThreadsShareOneCompile) {
  const int before = jobs_run();
  run_together(Tasks(4, [this] { make(preprocessing("X")); }));
  EXPECT_EQ(jobs_run() - before, 1);
}

TEST_F(Cache, AProductThatIsMadeAgainStaysTheSameFile) {
  const fs::path product = make(preprocessing("X")).file.value();
  fs::create_hard_link(product, folder_ / "in use");
  fs::remove(product.string() + ".log");  // a miss, as for a second process that began as early
  EXPECT_TRUE(made(preprocessing("X")).second);
  EXPECT_TRUE(fs::equivalent(product, folder_ / "in use"));
}

TEST_F(Cache, PruningDropsWhatWasUsedLongestAgo) {
  const auto large = [](const char* size) {
    return Job{{{{"/usr/bin/truncate", "-s", size, Job::product}}}};
  };
  const fs::path used_again = make(large("150M")).file.value();
  const fs::path old = make(large("151M")).file.value();
  make(large("152M"));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));  // file times are that coarse
  make(large("150M"));
  prune_cache();
  EXPECT_TRUE(fs::exists(used_again));
  EXPECT_FALSE(fs::exists(old));
}

TEST_F(Cache, ProgramsDoNotPushOutWhatIsLasting) {
  Job job{.commands = {{{"/usr/bin/truncate", "-s", "1M", Job::product}}}, .lasting = true};
  const fs::path lasting = make(job).file.value();
  const auto large = [](const char* size) {
    return make({{{{"/usr/bin/truncate", "-s", size, Job::product}}}}).file.value();
  };
  const fs::path program = large("170M");
  large("171M");
  prune_cache();
  EXPECT_TRUE(fs::exists(lasting));
  EXPECT_FALSE(fs::exists(program));
}

TEST_F(Cache, CopiesOfALabShareAGraderUnlessItIncludesMoreThanItsHeaders) {
  const auto grader_in = [&](const std::string& lab, const std::string& header, int value) {
    fs::create_directories((folder_ / lab / header).parent_path());
    write_file(folder_ / lab / header, "int value = " + std::to_string(value) + ";\n");
    write_file(folder_ / lab / "grader.cpp", "# include \"" + header + "\"\n");
    return compile_grader(folder_ / lab);
  };
  const fs::path first = grader_in("one", "value.hpp", 1);
  EXPECT_EQ(grader_in("two", "value.hpp", 1), first);
  EXPECT_NE(grader_in("two", "value.hpp", 2), first);
  for (const char* header : {"more/value.hpp", "../value.hpp", "value.inc"}) {
    const fs::path before = grader_in("one", header, 1);
    EXPECT_NE(grader_in("one", header, 2), before) << header;
  }
}

}  // namespace
}  // namespace parlabs
