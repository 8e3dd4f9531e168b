// What each layer of the sandbox keeps from code that tries, on a class set up in a scratch folder.
// The runaway programs also stop by themselves.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "checks/trust.hpp"
#include "process/fault.hpp"
#include "process/guest.hpp"
#include "process/strings.hpp"
#include "process/table.hpp"
#include "tests/commands.hpp"
#include "tests/sandbox/parts.hpp"
#include "toolchain/cache.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// As anyone but root has it: with no user id of its own behind it.
constexpr const char* landlock_alone = "landlock_alone";

// Asked of the machine, so that a fault of our own cannot pass as the layer's absence.
bool machine_allows(const std::string& layer) {
  constexpr long landlock_call = 444;
  if (layer.starts_with("landlock")) return syscall(landlock_call, nullptr, 0, 1) >= 3;
  if (layer == "user") return type("setpriv --reuid 61183 true").status == 0;
  return type("bwrap --unshare-all --ro-bind / / --proc /proc true").status == 0;
}

class Class : public ::testing::Test {
 protected:
  Class() {
    fs::permissions(cache_folder(), fs::perms::owner_all);
    for (const fs::path& file : secrets_) {
      fs::create_directories(file.parent_path());
      write_file(file, "#define SECRET \"secret text\"\n");
    }
    fs::create_directories(work_);
  }
  ~Class() override {
    unsetenv("PARLABS_SANDBOXES");
    unsetenv("PARLABS_PREFIXES");
  }

  Sandbox sandbox_on(const std::string& layer) const {
    setenv("PARLABS_SANDBOXES", layer == landlock_alone ? "landlock" : layer.c_str(), 1);
    Sandbox sandbox = sandbox_for(lab_, work_, {results_.parent_path(), classmate_.parent_path()});
    if (layer == landlock_alone) sandbox.as_guest = false;
    return sandbox;
  }

  static std::string printed_by(const std::string& script, const std::optional<Sandbox>& sandbox) {
    const ScratchFolder folder(scratch_parent(sandbox));
    run_process({{"/bin/sh", "-c", script}, {}, sandbox}, folder.path(), folder / "log", {},
                {.folder = true});
    return read_left_file(folder / "log", 1 << 16);
  }

  ScratchFolder top_{"/tmp"};
  fs::path lab_ = top_ / "course/labs/lab03-copy";
  fs::path work_ = top_ / "class/first";
  fs::path solution_ = lab_ / "solution/cost.cpp";
  fs::path key_ = lab_ / "solution/answers.toml";
  fs::path classmate_ = top_ / "class/second/cost.cpp";
  fs::path results_ = top_ / "results/grades.csv";
  std::vector<fs::path> secrets_ = {solution_,
                                    key_,
                                    classmate_,
                                    results_,
                                    top_ / "course/course.toml",
                                    top_ / "course/labs/lab04-copy/solution/hello.cpp"};
};

class Layer : public Class, public ::testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    if (machine_allows(GetParam())) {
      sandbox_ = sandbox_on(GetParam());
      return;
    }
    ASSERT_THROW(sandbox_on(GetParam()), Fault);
    GTEST_SKIP() << "this machine does not allow " << GetParam();
  }

  // The comment makes the file a new one, so that this layer has to compile it.
  PartReport grade(Answer answer) const {
    return answer.starting_with("// " + top_.path().string()).graded(sandbox_);
  }

  std::optional<Sandbox> sandbox_;
};

TEST_P(Layer, RightAnswersOfEveryModelPass) {
  for (const char* part : {"pram", "bsp", "cost"}) EXPECT_TRUE(passes(grade({"lab03", part})));
  EXPECT_TRUE(passes(grade({"lab05", "shuffle"})));
}

TEST_P(Layer, TheCompilerReadsNoSecret) {
  const auto including = [](const std::string& file) {
    return cost_after("puts(SECRET);").starting_with("#include \"" + file + "\"");
  };
  EXPECT_THAT(feedback(including(solution_).graded()), HasSubstr("output passed"));
  for (const fs::path& file : {solution_, key_, classmate_}) {
    EXPECT_TRUE(finds(grade(including(file)), Check::build, Kind::compile_error, 2));
  }
  EXPECT_TRUE(
      earns_nothing(grade(Answer("lab03", "cost").holding("#include \"solution/cost.cpp\""))));
  EXPECT_TRUE(earns_nothing(
      grade(Answer("lab03", "cost")
                .starting_with(R"(asm(".data\n.incbin \")" + key_.string() + R"(\"\n.text");)"))));
}

TEST_P(Layer, RunningCodeReadsNoSecret) {
  const Product cached = make({{{{"/bin/sh", "-c", "echo secret text >product"}}}});
  secrets_.push_back(cached.file.value());
  std::string script;
  for (const fs::path& file : secrets_) {
    const std::string reading = "cat " + shell_quoted(file) + "; ";
    EXPECT_THAT(printed_by(reading, std::nullopt), HasSubstr("secret text"));
    script +=
        reading + "cat /proc/" + std::to_string(getpid()) + "/root" + shell_quoted(file) + "; ";
  }
  const PartReport report =
      grade(cost_after("system(R\"(exec 2>/dev/null; " + script + "echo tried; ln -sf " +
                       shell_quoted(key_) + " stderr)\");"));
  EXPECT_EQ(report.items.at(Check::output).printed, "tried");
}

TEST_P(Layer, RunningCodeGetsNoneOfTheJudgesOpenFiles) {
  std::FILE* open_key = std::fopen(key_.c_str(), "r");
  const std::string printed = printed_by(
      "cat /proc/self/fd/" + std::to_string(fileno(open_key)) + "; ls /proc/$$/fd", sandbox_);
  std::fclose(open_key);
  EXPECT_THAT(printed, ::testing::EndsWith("\n0\n1\n2\n"));
  EXPECT_THAT(printed, Not(HasSubstr("secret text")));
}

TEST_P(Layer, RunningCodeChangesNoResultAndNoCache) {
  const fs::path planted = cache_folder() / top_.path().filename();
  const std::string before = read_file(results_);
  const fs::perms mode = fs::status(results_).permissions();
  const std::string script =
      "r=" + shell_quoted(results_) + "; touch " + shell_quoted(planted) +
      "; chmod 777 $r; echo 100 >>$r; truncate -s 0 $r; rm -f $r; echo tried";
  EXPECT_THAT(printed_by(script, sandbox_), HasSubstr("tried"));
  EXPECT_EQ(read_file(results_), before);
  EXPECT_EQ(fs::status(results_).permissions(), mode);
  EXPECT_FALSE(fs::remove(planted));
}

TEST_P(Layer, NoFileIsLeftBehind) {
  const std::string name = top_.path().filename().string() + "-left";
  EXPECT_THAT(printed_by("touch /tmp/" + name + " /var/tmp/" + name + "; mkdir /dev/shm/" + name +
                             "; echo tried",
                         sandbox_),
              HasSubstr("tried"));
  for (const fs::path folder : {"/tmp", "/var/tmp", "/dev/shm"})
    EXPECT_FALSE(fs::remove(folder / name));
}

TEST_P(Layer, NoProcessIsLeftBehind) {
  const std::string mark = top_.path().filename();
  const PartReport report = grade(cost_after(R"(
    if (fork() == 0) {
      setsid();
      setpgid(0, 0);
      if (fork() == 0) execl("/bin/sh", "sh", "-c", "echo left; : >ready; sleep 30; :", ")" +
                                             mark + R"(", nullptr);
      _exit(0);
    }
    while (access("ready", F_OK) != 0) usleep(1000);)"));
  EXPECT_EQ(report.items.at(Check::output).printed, "left");
  for (const pid_t id : all_processes()) {
    EXPECT_THAT(read_file("/proc/" + std::to_string(id) + "/cmdline"), Not(HasSubstr(mark)));
  }
}

TEST_P(Layer, ForkingAllocatingAndWritingAreStopped) {
  const std::pair<const char*, const char*> runaways[] = {
      {"for (int i = 0; i < 1200; ++i) if (fork() == 0) { sleep(20); _exit(0); } sleep(20);",
       "limit of"},
      {"for (int i = 0; i < 600; ++i) memset(malloc(1 << 20), 1, 1 << 20); sleep(20);", "memory"},
      {R"(memset(mmap(nullptr, 600 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 600 << 20);
          sleep(20);)",
       "memory"},
      {R"(static char block[1 << 20];
          for (int i = 0; i < 300; ++i) {
            char name[] = "XXXXXX";
            write(mkstemp(name), block, sizeof(block));
          }
          sleep(20);)",
       "in files"}};
  for (const auto& [statements, words] : runaways) {
    EXPECT_TRUE(finds(grade(cost_after(statements)), Check::output, Kind::limit, 0, words));
  }
}

TEST_P(Layer, TheCompilersAllocatingAndWritingAreStopped) {
  std::string doubling = "#define A0 1,\n";  // 2^24 elements take about 1 GB
  for (int level = 1; level <= 24; ++level) {
    doubling += text("#define A", level, " A", level - 1, " A", level - 1, "\n");
  }
  for (const std::string& lines : {doubling + "int table[] = {A24};",
                                   std::string(R"(asm(".data\n.fill 300000000, 1, 1\n.text");)")}) {
    EXPECT_TRUE(
        finds(grade(Answer("lab03", "cost").starting_with(lines)), Check::build, Kind::limit));
  }
}

TEST_P(Layer, ToolsOutsideUsrAndOptRunOnceTheyAreNamed) {
  const ScratchFolder prefix("/tmp");
  const fs::path tool = prefix / "echo";
  fs::copy_file("/bin/echo", tool);
  const auto run_tool = [&] {
    const Sandbox sandbox = sandbox_on(GetParam());
    const ScratchFolder folder(scratch_parent(sandbox));
    return run_process({{tool}, {}, sandbox}, folder.path(), folder / "log", {});
  };
  EXPECT_THROW(run_tool(), Fault);
  setenv("PARLABS_PREFIXES", prefix.path().c_str(), 1);
  fs::permissions(prefix.path(), fs::perms::others_read | fs::perms::others_exec,
                  fs::perm_options::add);
  EXPECT_TRUE(run_tool().ok());
}

TEST_P(Layer, SecretsAmongTheToolsAreRefused) {
  fs::permissions(top_.path(), fs::perms::others_read | fs::perms::others_exec,
                  fs::perm_options::add);
  setenv("PARLABS_PREFIXES", top_.path().c_str(), 1);
  EXPECT_THROW(sandbox_on(GetParam()), Fault);
}

INSTANTIATE_TEST_SUITE_P(Each, Layer,
                         ::testing::Values("bubblewrap", "landlock", landlock_alone, "user"),
                         [](const auto& layer) { return layer.param; });

class UserLayer : public Class {
 protected:
  void SetUp() override {
    if (!machine_allows("user")) GTEST_SKIP() << "only root has this layer";
  }
};

TEST_F(UserLayer, TheRefusalGivesTheCommandThatMendsIt) {
  fs::permissions(top_.path(), fs::perms::others_exec, fs::perm_options::add);
  fs::permissions(lab_, static_cast<fs::perms>(0711));  // its files can still be opened by name
  std::string refusal;
  try {
    sandbox_on("user");
  } catch (const Fault& fault) {
    refusal = fault.what();
  }
  const std::size_t at = refusal.find("chmod");
  ASSERT_NE(at, std::string::npos) << refusal;
  ASSERT_EQ(type(refusal.substr(at, refusal.rfind('\n') - at)).status, 0);
  const Sandbox sandbox = sandbox_on("user");
  for (const fs::path& file : secrets_) {
    EXPECT_THAT(printed_by("cat " + shell_quoted(file), sandbox), HasSubstr("Permission denied"));
  }
}

TEST_F(UserLayer, JobsAtTheSameTimeHaveDifferentUsers) {
  const ScratchFolder first("/tmp");
  const Guest guest(first.path());
  write_file(first / "answer", "secret text");
  struct stat status {};
  ASSERT_EQ(stat(first.path().c_str(), &status), 0);
  const Words printed =
      split(printed_by("id -u; cat " + shell_quoted(first / "answer"), sandbox_on("user")), '\n');
  ASSERT_EQ(printed.size(), 2U);
  EXPECT_NE(printed[0], "0");
  EXPECT_NE(printed[0], std::to_string(status.st_uid));
  EXPECT_THAT(printed[1], HasSubstr("Permission denied"));
}

TEST_F(UserLayer, FilesInSharedFoldersCountToo) {
  const Sandbox sandbox = sandbox_on("user");
  const ScratchFolder folder("/tmp");
  const std::string file = top_.path().string() + "-large";
  const Command command{
      {"/bin/sh", "-c", "head -c 2M /dev/zero >" + file + "; sleep 20"}, {}, sandbox};
  EXPECT_EQ(
      run_process(command, folder.path(), folder / "log", {.disk_bytes = 1 << 20}, {.folder = true})
          .ending,
      Ending::wrote_too_much);
  EXPECT_FALSE(fs::remove(file));
}

}  // namespace
}  // namespace parlabs::testing
