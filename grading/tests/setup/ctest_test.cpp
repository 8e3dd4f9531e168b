// The student's loop in a release, and what CMake and CTest do in a copy of the course.
#include <gmock/gmock.h>

#include <set>

#include "course/lab.hpp"
#include "process/strings.hpp"
#include "tests/commands.hpp"
#include "tests/setup/copies.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string copy_sources = R"(
  cp -a "$course"/{common,grading,labs,parlabs,CMakeLists.txt,CMakePresets.json,CTest*.cmake} .
  rm -rf labs/*/build
)";

std::size_t occurrences(const std::string& text, const std::string& piece) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(piece, at)) != std::string::npos; ++at) ++count;
  return count;
}

// One test, because it takes one build.
TEST(Ctest, TheStudentsLoop) {
  const ScratchFolder scratch;
  const fs::path copy = scratch / "a student's copy";
  const Typed released = type("$parlabs release lab02 lab03 --out " + shell_quoted(copy));
  ASSERT_EQ(released.status, 0) << released.printed;
  const auto in_copy = [&](const std::string& command) {
    return type("export PARLABS_INSTALLED=; " + command, copy);
  };

  const Typed untouched = in_copy(
      share_objects + "echo broken >labs/lab02-block-matvec/starter/threads.cpp; ctest -R lab03");
  EXPECT_NE(untouched.status, 0);
  ASSERT_THAT(untouched.printed, HasSubstr("lab03 score      0/"));
  EXPECT_THAT(untouched.printed, HasSubstr("lab03 build      passed"));
  EXPECT_THAT(untouched.printed, HasSubstr("Next: starter/pram.cpp:"));
  EXPECT_THAT(untouched.printed, Not(HasSubstr("lab02")));
  EXPECT_EQ(in_copy("cmake --build build").status, 0);

  in_copy(R"(cp "$course"/labs/lab03*/solution/{*.cpp,answers.toml} labs/lab03*/starter)");
  for (const char* folder : {".", "build", "labs/lab03*", "build/labs/lab03*"}) {
    const Typed solved = in_copy(std::string("cd ") + folder + " && ctest -R lab03");
    EXPECT_EQ(solved.status, 0) << folder << solved.printed;
    EXPECT_THAT(solved.printed, HasSubstr("0 tests failed out of 5")) << folder;
    EXPECT_THAT(solved.printed, HasSubstr("lab03 time       passed")) << folder;
  }

  const Typed together = in_copy("ctest -j 8 -R 'lab0[23]' & ctest -j 8 -R lab03; wait");
  EXPECT_EQ(occurrences(together.printed, "lab03 time       passed"), 2U) << together.printed;
  EXPECT_EQ(occurrences(together.printed, "lab02 build      FAILED"), 1U) << together.printed;

  const Typed mistyped = in_copy("ctest -R lab3");
  EXPECT_NE(mistyped.status, 0);
  EXPECT_THAT(mistyped.printed, HasSubstr("ctest -R lab03"));
  EXPECT_EQ(in_copy("ctest -N").status, 0);
  EXPECT_EQ(in_copy("./parlabs list --format json 2>/dev/null").json()["format"], 1);
  EXPECT_THAT(in_copy("./parlabs test").printed, HasSubstr("not in this copy"));

  // A later release, out of an archive whose files are older than the build.
  const Typed updated = in_copy(R"(
    printf '#include <cstdio>\nint said = std::puts("newer tools");\n' >>grading/process/interrupt.cpp
    touch -d 2001-01-01 grading/process/interrupt.cpp
    ctest -R lab03.build)");
  EXPECT_THAT(updated.printed, HasSubstr("newer tools"));

  const ScratchFolder elsewhere;
  const Typed moved = type(
      "mkdir build && cp " + shell_quoted(copy) + "/build/CTest*.cmake build && cd build && ctest",
      elsewhere.path());
  EXPECT_NE(moved.status, 0);
  EXPECT_THAT(moved.printed, HasSubstr("moved or copied"));
}

TEST(Ctest, InstallsNothingButSaysWhatToRun) {
  const ScratchFolder copy;
  ASSERT_EQ(type(copy_sources, copy.path()).status, 0);
  fs::create_directory(copy / "bin");
  write_file(copy / "bin/dpkg-query", "#!/bin/sh\necho not-installed");
  write_file(copy / "bin/apt-get", "#!/bin/sh\ntouch \"$0.ran\"");
  for (const char* folder : {".", "labs/lab03*"}) {
    const Typed typed = type(std::string("chmod +x bin/*; PATH=$PWD/bin:$PATH; cd ") + folder +
                                 " && PARLABS_CONDA= ctest -R lab03",
                             copy.path());
    EXPECT_NE(typed.status, 0);
    EXPECT_THAT(typed.printed, HasSubstr("./parlabs list"));
    EXPECT_FALSE(fs::exists(copy / "bin/apt-get.ran"));
  }
}

TEST(Cmake, RefusesToBuildInASourceFolder) {
  const ScratchFolder copy;
  ASSERT_EQ(type(copy_sources, copy.path()).status, 0);
  for (const char* folder : {".", "labs/lab03*"}) {
    const Typed typed = type(std::string("cd ") + folder + " && cmake .", copy.path());
    EXPECT_NE(typed.status, 0);
    EXPECT_THAT(typed.printed, HasSubstr("cmake -S . -B build"));
    EXPECT_EQ(type(std::string("cd ") + folder + " && grep -l parlabs_forward CTest*.cmake | wc -l",
                   copy.path())
                  .printed,
              "2\n");
  }
}

TEST(Cmake, ConfiguresEachLabAlone) {
  const ScratchFolder copy;
  ASSERT_EQ(type(copy_sources, copy.path()).status, 0);
  std::set<std::string> forms;  // configuring takes seconds, and most labs differ only in their id
  for (const fs::path& lab : lab_folders(copy.path())) {
    std::string form = read_file(lab / "CMakeLists.txt");
    const std::string id = lab_id(lab);
    while (contains(form, id)) form.erase(form.find(id), id.size());
    if (!forms.insert(form).second) continue;
    const Typed typed = type("cmake -S . -B build && cat build/CTestTestfile.cmake", lab);
    EXPECT_EQ(typed.status, 0) << typed.printed;
    EXPECT_EQ(occurrences(typed.printed, "add_test("), 5U) << lab;
  }
}

}  // namespace
}  // namespace parlabs::testing
