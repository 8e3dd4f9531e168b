// Another CMake project, with a test of its own, that adds a lab.
#include <gmock/gmock.h>

#include "tests/commands.hpp"
#include "tests/setup/copies.hpp"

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

  void expect_only_its_own_tests(const std::string& build) const {
    const Typed all = run("ctest --test-dir " + build);
    EXPECT_EQ(all.status, 0) << all.printed;
    EXPECT_THAT(all.printed, HasSubstr("0 tests failed out of 6"));
    EXPECT_THAT(all.printed, HasSubstr("lab40 score      100/100"));
    const Typed own = run("ctest --test-dir " + build + " -R '^own'");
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
  expect_only_its_own_tests("build");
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
  // The second build folder lies in the clone, where its paths are those that ccache has seen.
  const Typed configured = run(R"(
    mkdir origin; cp -a "$course"/{common,grading,labs,CMakeLists.txt,.gitignore} origin; cd origin
    git init -q -b main; git add .; git -c user.name=Test -c user.email=test@example.com commit -qm All
    cd ..; cmake -S project -B fetched -Durl="file://$PWD/origin"
    project=$PWD/project; cd fetched/_deps/parlabs-src)" +
                               share_objects + R"(
    cmake -S "$project" -B build -G Ninja -DFETCHCONTENT_SOURCE_DIR_PARLABS="$PWD")");
  ASSERT_EQ(configured.status, 0) << configured.printed;
  expect_only_its_own_tests("fetched/_deps/parlabs-src/build");
}

}  // namespace
}  // namespace parlabs::testing
