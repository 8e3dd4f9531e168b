// Another CMake project, with a test of its own, that adds a lab.
#include <gmock/gmock.h>

#include "tests/commands.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Guest : public ::testing::Test {
 protected:
  // The lab is lab 04, solved, under another name.
  void write_project(const std::string& lines) const {
    ASSERT_EQ(run(R"(mkdir -p project/exercises; cd project/exercises
                     cp -r "$course"/labs/lab04* lab40-own; cd lab40-own
                     cp solution/{*.cpp,answers.toml} starter
                     echo 'parlabs_add_lab()' >CMakeLists.txt)")
                  .status,
              0);
    write_file(scratch_ / "project/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.22)\nproject(other LANGUAGES CXX)\n" + lines +
                   "\nadd_test(NAME own COMMAND true)\n");
  }

  Typed run(const std::string& command) const {
    return type("set -e; " + command, scratch_.path());
  }

  void expect_only_its_own_tests(const std::string& settings = "") const {
    const Typed all = run(settings + " ctest --test-dir build");
    EXPECT_EQ(all.status, 0) << all.printed;
    EXPECT_THAT(all.printed, HasSubstr("0 tests failed out of 6"));
    EXPECT_THAT(all.printed, HasSubstr("lab40 score      100/100"));
    const Typed own = run(settings + " ctest --test-dir build -R '^own'");
    EXPECT_EQ(own.status, 0) << own.printed;
    EXPECT_THAT(own.printed, Not(HasSubstr("lab40")));
  }

 private:
  ScratchFolder scratch_;
};

TEST_F(Guest, FindsTheInstalledPackage) {
  write_project("find_package(parlabs 0.1 REQUIRED)\nparlabs_add_lab(exercises/lab40-own)");
  const Typed configured = run(R"(cmake --install "$build" --prefix prefix
                                  cmake -S project -B build -DCMAKE_PREFIX_PATH="$PWD/prefix")");
  ASSERT_EQ(configured.status, 0) << configured.printed;
  expect_only_its_own_tests();
  EXPECT_EQ(run("find build -name '*.a'").printed, "");

  const Typed kept = run(R"(echo '# its own' >build/CTestCustom.cmake
                            cmake build >/dev/null; cat build/CTestCustom.cmake)");
  EXPECT_EQ(kept.printed, "# its own\n");
}

TEST_F(Guest, FetchesTheSourcesFromGit) {
  write_project(R"(include(FetchContent)
    FetchContent_Declare(parlabs GIT_REPOSITORY "${url}" GIT_TAG main)
    FetchContent_MakeAvailable(parlabs)
    add_subdirectory(exercises/lab40-own))");
  const std::string fetch = R"(
    git -C origin init -q -b main; git -C origin add .
    git -C origin -c user.name=Test -c user.email=test@example.com commit -qm All
    cmake -S project -B build -G Ninja -Durl="file://$PWD/origin"
  )";

  // From a checkout it builds the tools. Here it builds one library, and plans the rest.
  const Typed built = run(R"(mkdir origin
    cp -a "$course"/{common,grading,labs,CMakeLists.txt,.gitignore} origin)" +
                          fetch + R"(
    cmake --build build --target parlabs_driver; ls build/parlabs-tools/lib/libparlabs_driver.a
    ninja -C build -t commands parlabs_tools | grep -o -e '-o parlabs-tools/bin/parlabs '
    grep -rho --include=CTestTestfile.cmake 'add_test([^ ]*' build)");
  ASSERT_EQ(built.status, 0) << built.printed;
  EXPECT_THAT(built.printed, HasSubstr("lab40.time"));
  EXPECT_THAT(built.printed, Not(HasSubstr("lab03.time")));

  // From a release, an installed parlabs stands in for that build.
  const Typed configured = run(R"(rm -rf origin build; $parlabs ship origin
    cmake --install "$build" --prefix prefix; PATH=$PWD/prefix/bin:$PATH)" +
                               fetch);
  ASSERT_EQ(configured.status, 0) << configured.printed;
  expect_only_its_own_tests("PATH=$PWD/prefix/bin:$PATH");
}

}  // namespace
}  // namespace parlabs::testing
