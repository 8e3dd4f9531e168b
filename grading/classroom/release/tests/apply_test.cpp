// A later release over a folder in which a student has worked.
#include "classroom/release/apply.hpp"

#include <gmock/gmock.h>

#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string worked_on = "labs/lab01-a/starter/one.cpp";
const std::string untouched = "labs/lab01-a/starter/two.cpp";
const std::string handout = "labs/lab01-a/README.md";

class Apply : public ::testing::Test {
 protected:
  Apply() {
    apply_release(release_of(first_), folder_);
    write_file(folder_ / worked_on, "my work");
  }

  std::string at(const std::string& path) const { return read_file(folder_ / path); }

  std::vector<std::string> apply(const Tree& changes) const {
    Tree files = first_;
    add_tree(files, "", changes);
    return apply_release(release_of(files), folder_);
  }

  Tree first_ = {
      {"parlabs", "#!/bin/sh"}, {"grading/old.cpp", "old"}, {"labs/lab01-a/lab.toml", ""},
      {handout, "handout"},     {worked_on, "one"},         {untouched, "two"}};
  ScratchFolder scratch_;
  fs::path folder_ = scratch_ / "my course";
};

TEST_F(Apply, RenewsWhatWasNotTouchedAndKeepsTheWork) {
  const auto notes =
      apply({{worked_on, "one, mended"}, {untouched, "two, mended"}, {handout, "new"}});
  EXPECT_EQ(at(worked_on), "my work");
  EXPECT_EQ(at(".parlabs/starters/lab01-a/one.cpp"), "one, mended");
  EXPECT_EQ(at(untouched), "two, mended");
  EXPECT_EQ(at(handout), "new");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("one.cpp is your work")));
  apply({{worked_on, "one, mended again"}});
  EXPECT_EQ(at(worked_on), "my work");
}

TEST_F(Apply, TheSameReleaseChangesNothing) {
  write_file(folder_ / handout, "my notes");
  const std::string manifest = at(manifest_file);
  EXPECT_THAT(apply({}), IsEmpty());
  EXPECT_EQ(at(handout), "my notes");
  EXPECT_EQ(at(manifest_file), manifest);
}

TEST_F(Apply, AnyOtherEditedFileIsKeptAsACopy) {
  write_file(folder_ / handout, "my notes");
  const auto notes = apply({{handout, "new"}});
  ASSERT_EQ(notes.size(), 1U);
  EXPECT_EQ(at(split(notes[0], ' ').back()), "my notes");
  EXPECT_EQ(at(handout), "new");
}

TEST_F(Apply, RemovesOldToolsButNoWorkAndNoOtherLab) {
  write_file(folder_ / "grading/mine.txt", "mine");
  apply_release(release_of({{"parlabs", ""}, {"labs/lab02-b/starter/x.cpp", "x"}}), folder_);
  EXPECT_FALSE(fs::exists(folder_ / "grading/old.cpp"));
  EXPECT_EQ(at("grading/mine.txt"), "mine");
  EXPECT_EQ(at(untouched), "two");

  apply_release(release_of({{handout, "a lab with other parts"}}), folder_);
  EXPECT_EQ(at(worked_on), "my work");
  EXPECT_FALSE(fs::exists(folder_ / untouched));
}

TEST_F(Apply, AStudentsOwnFileOutranksANewStarterOfItsName) {
  write_file(folder_ / "labs/lab01-a/starter/three.cpp", "mine");
  apply({{"labs/lab01-a/starter/three.cpp", "three"}});
  EXPECT_EQ(at("labs/lab01-a/starter/three.cpp"), "mine");
}

TEST_F(Apply, AReleaseIsReadBackWithoutTheWorkDoneInIt) {
  EXPECT_EQ(read_release(folder_).files, first_);
  write_file(folder_ / handout, "changed");
  EXPECT_THROW(read_release(folder_), Fault);
}

TEST_F(Apply, RefusesBeforeItWritesAnything) {
  Release older = release_of({{handout, "older"}});
  older.manifest.released = "2001-01-01T00:00:00Z";
  EXPECT_THROW(apply_release(older, folder_), Fault);
  EXPECT_THROW(apply_release(release_of({{"labs/lab01-renamed/lab.toml", ""}}), folder_), Fault);
  write_file(folder_ / manifest_file, "<<<<<<< a merge");
  EXPECT_THROW(apply({{handout, "new"}}), Fault);
  write_file(folder_ / manifest_file,
             R"({"format": 1, "version": "", "released": "", "files": {"../outside": ""}})");
  EXPECT_THROW(apply({{handout, "new"}}), Fault);
  fs::remove(folder_ / manifest_file);
  EXPECT_THROW(apply({{handout, "new"}}), Fault);
  EXPECT_EQ(at(handout), "handout");
  EXPECT_EQ(at(worked_on), "my work");
}

}  // namespace
}  // namespace parlabs
