// Whose files are whose, and which of them count.
#include "classroom/batch/tests/classroom.hpp"

namespace parlabs::batch::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using Downloads = Classroom;

TEST_F(Downloads, FromCanvas) {
  const Files files = work("alphaann_11_100_", 10) + work("beta_bo_LATE_12_200_", 20) +
                      work("LATE_anon_Xy3z9_250_", 25) +
                      Files{{"alphaann_11_105_hello-1.cpp", "15"},
                            {"张三_13_300_lab04-2.zip", packed(work("", 30))},
                            {"deltadee_14_text.html", "<p>sorry</p>"},
                            {"__MACOSX/._alphaann_11_999_hello.cpp", "99"},
                            {"emailed.tar.gz", packed(work("lab/", 40), "a.tar.gz")},
                            {"notes.pdf", ""}};
  write_file(scratch / "submissions.zip", packed(files));
  run_on(scratch / "submissions.zip");
  EXPECT_EQ(scores(), (Scores{{"alphaann (11)", "15"},
                              {"anon_Xy3z9", "25"},
                              {"beta_bo (12)", "20"},
                              {"deltadee (14)", "no files"},
                              {"emailed", "40"},
                              {"张三 (13)", "30"}}));
  EXPECT_EQ(row("alphaann (11)").at("late"), "no");
  EXPECT_EQ(row("beta_bo (12)").at("late"), "yes");
  EXPECT_THAT(receipt("alphaann (11)").superseded, ElementsAre("hello.cpp"));
  EXPECT_THAT(published.text, HasSubstr("notes.pdf is no student's"));
  EXPECT_FALSE(published.everyone_graded);
}

TEST_F(Downloads, FromMoodleInFoldersOrNot) {
  run(work("course/Zoe\u0308 Example_21_assignsubmission_file/src/", 10) +
      work("course/李 四_22_assignsubmission_file_/", 20) +
      work("course/Bo Beta_23_assignsubmission_file_", 30) +
      Files{{"course/Bo Beta_23_assignsubmission_onlinetext/onlinetext.html", ""},
            {"course/李 四_22_assignsubmission_file_/Hello (2).CPP", "22"},
            {"course/李 四_22_assignsubmission_file_/hello (1).cpp", "21"}});
  EXPECT_EQ(scores(),
            (Scores{{"Bo Beta (23)", "30"}, {"Zoë Example (21)", "10"}, {"李 四 (22)", "22"}}));
  EXPECT_TRUE(published.everyone_graded);
  EXPECT_EQ(read_file(folder.sources("李_四_22") / "hello.cpp"), "22");
  EXPECT_EQ(read_file(folder.base() / "hello.cpp"), starters_of(lab04()).at("hello.cpp"));
}

TEST_F(Downloads, FromBlackboard) {
  due = "2027-03-01 23:59";
  run(work("lab_4_ann_alpha_attempt_2027-03-01-10-00-00_", 10) +
      work("lab_4_bo_attempt_2027-03-01-23-59-59_", 20) +
      Files{{"lab_4_ann_alpha_attempt_2027-03-02-00-00-00_hello.cpp", "5"},
            {"lab_4_ann_alpha_attempt_2027-03-02-00-00-00.txt", "Name: Ann Alpha (ann_alpha)\r\n"},
            {"lab_4_cy_attempt_2027-03-01-10-00-00.txt", "Name: Cy Gamma (cy)\n"}});
  EXPECT_EQ(scores(), (Scores{{"ann_alpha", "5"}, {"bo", "20"}, {"cy", "no files"}}));
  EXPECT_EQ(row("ann_alpha").at("submitted_at"), "2027-03-02T00:00:00");
  EXPECT_EQ(row("ann_alpha").at("late"), "yes");
  EXPECT_EQ(row("bo").at("late"), "no");
  EXPECT_THAT(receipt("ann_alpha").superseded, ElementsAre("hello.cpp of 2027-03-01T10:00:00"));
  EXPECT_THAT(read_file(folder.summary()), HasSubstr("Ann Alpha (ann_alpha)"));
}

TEST_F(Downloads, FromGradescope) {
  const std::string metadata = R"(---
submission_1:
  :submitters:
  - :name: Ann Alpha
    :sid: '001'
    :email: ann@example.edu
  - :name: "B\u00F8 Beta"
    :sid:
    :email: bo@example.edu
  :created_at: &1 2027-03-02 04:00:00.123456000 Z
  :results:
    output: |
      :name: Not Anybody
      ...
    tests: [{name: output, score: 1}]
  :history:
  - :id: 7
    :created_at: 2027-02-27 12:00:00.000000000 -08:00
    :submitters:
    - :name: Ann Alpha
...
submission_2:
  :submitters:
  - :name: Cy Gamma
    :email: cy@example.edu
  :created_at: 2027-03-01 21:00:00.000000000 -08:00
submission_3:
  :submitters:
  - :name: Dee Delta
  :created_at: *1
)";
  const Files files = work("export/submission_1/", 10) + work("export/submission_2/", 20) +
                      work("export/submission_9/", 90) +
                      Files{{"export/submission_metadata.yml", metadata}};
  due = "2027-03-01";
  EXPECT_THAT(fault_of([&] { run(files); }), HasSubstr("the deadline needs one"));
  due = "2027-03-01T23:59-05:00";
  run(files);
  EXPECT_EQ(scores(), (Scores{{"Ann Alpha (ann@example.edu)", "10"},
                              {"Bø Beta (bo@example.edu)", "10"},
                              {"Cy Gamma (cy@example.edu)", "20"},
                              {"Dee Delta", "no files"},
                              {"submission_9", "90"}}));
  EXPECT_EQ(row("Ann Alpha (ann@example.edu)").at("submitted_at"), "2027-03-02T04:00:00Z");
  EXPECT_EQ(row("Ann Alpha (ann@example.edu)").at("late"), "no");
  EXPECT_EQ(row("Cy Gamma (cy@example.edu)").at("late"), "yes");
  EXPECT_THAT(receipt("Ann Alpha (ann@example.edu)").superseded,
              ElementsAre("the submission of 2027-02-27T12:00:00-08:00"));
}

TEST_F(Downloads, OfPlainFoldersAndArchives) {
  const Files files =
      Files{{"a/", ""}, {"a/b/", ""}, {"a/b/c/", ""}, {"a/b/c/d/", ""}, {"a/b/c/d/idle/", ""}} +
      work("a/b/c/d/team-1/x/y/", 1) + work("a/b/c/d/team/", 2) + work("a/b/c/d/flat_", 3) +
      Files{{"a/b/c/d/team/.git/hello.cpp", "99"},
            {"a/b/c/d/ann.zip", packed(work("", 4))},
            {"a/b/c/d/ann (1).zip", packed(work("", 5))},
            {"a/b/c/d/lab04.zip", packed(work("", 6))},
            {"a/b/c/d/lab04 (1).zip", packed(work("", 7))},
            {"a/b/c/d/seven.7z", packed(work("", 8), "a.7z")},
            {"a/b/c/d/windows.zip", packed(work("lab\\starter\\", 9))},
            {"a/b/c/d/twice/lab04.zip", packed(work("", 10))},
            {"a/b/c/d/twice/lab04-1.zip", packed({{"in.tgz", packed(work("", 11), "a.tgz")}})}};
  const Scores expected = {
      {"ann", "5"},   {"flat", "3"}, {"idle", "no files"}, {"lab04", "6"},  {"lab04 (1)", "7"},
      {"seven", "8"}, {"team", "2"}, {"team-1", "1"},      {"twice", "11"}, {"windows", "9"}};
  run(files);
  EXPECT_EQ(scores(), expected);
  fs::remove_all(folder.top);
  write_file(scratch / "class.tar.gz", packed(files, "a.tar.gz"));
  run_on(scratch / "class.tar.gz");
  EXPECT_EQ(scores(), expected);
}

TEST_F(Downloads, OfOneStudentOrOfNone) {
  run(work("ann/lab04/", 10));
  EXPECT_EQ(scores(), (Scores{{"ann", "10"}}));
  EXPECT_THAT(fault_of([&] { run(work("", 10)); }), HasSubstr("grade --from"));
  write_file(scratch / "cut.zip", packed(work("ann/", 10)).substr(0, 100));
  EXPECT_THAT(fault_of([&] { run_on(scratch / "cut.zip"); }), HasSubstr("cannot be unpacked"));
}

TEST_F(Downloads, WithNamesInAnotherEncoding) {
  write_file(scratch / "class.zip",
             packed(work("\xD5\xC5\xC8\xFD/", 10) + work("\xC0\xEE\xCB\xC4/", 20)));
  run_on(scratch / "class.zip");
  EXPECT_EQ(scores(), (Scores{{"%C0%EE%CB%C4", "20"}, {"%D5%C5%C8%FD", "10"}}));
  EXPECT_THAT(published.text, HasSubstr("--encoding GBK"));
  encoding = "GBK";
  run_on(scratch / "class.zip");
  EXPECT_EQ(scores(), (Scores{{"张三", "10"}, {"李四", "20"}}));
}

using Uploads = Classroom;

TEST_F(Uploads, AWholeCourseFolderGivesTheStudentsOwnWork) {
  const std::string own = "course/labs/lab04-openmp-version/";
  const Files course = work(own + "starter/", 10) + work(own + "solution/", 91) +
                       work(own + "build/", 92) + work("course/grading/new/", 93) +
                       work("course/.parlabs/starters/lab04-openmp-version/", 94) +
                       work("course/labs/lab03-pram-bsp-dot/starter/", 95) +
                       Files{{"course/lab03.zip", packed({{"answers.toml", "month = 1"}})},
                             {"course/build/compile_commands.json", "-> /elsewhere"},
                             {"course/build/broken.zip", "not one"}};
  run({{"ann.zip", packed(course)}, {"lab04-bo.tar", packed(course, "a.tar")}});
  EXPECT_EQ(scores(), (Scores{{"ann", "10"}, {"lab04-bo", "10"}}));
  EXPECT_EQ(receipt("ann").files.at("answers.toml"), "ann.zip/" + own + "starter/answers.toml");
  EXPECT_THAT(receipt("ann").notes, IsEmpty());
}

TEST_F(Uploads, CopiesThatAreNotTheirsAreNeverGradedInstead) {
  run(work("ann/solution/", 99) + work("ann/.parlabs/starters/x/", 99) +
      Files{{"bo/answers.toml", "supersteps = 2\n"}, {"bo/bsp.cpp", ""}});
  EXPECT_EQ(scores(), (Scores{{"ann", "no files"}, {"bo", "no files"}}));
  EXPECT_THAT(published.text, HasSubstr("solution/hello.cpp"));
}

TEST_F(Uploads, TwoThatDifferAreLeftToTheInstructor) {
  const Files files =
      work("ann/old/", 10) + work("ann/new/", 20) + work("bo/a/", 30) + work("bo/b/", 30) +
      Files{{"bo/c/hello.cpp",
             "\xEF\xBB\xBF"
             "30\r\n"}} +
      Files{{"cy_1_10_draft.zip", packed(work("", 1))}, {"cy_1_11_final.zip", packed(work("", 2))}};
  run(files);
  EXPECT_EQ(scores(), (Scores{{"ann", "ambiguous"}, {"bo", "30"}, {"cy (1)", "ambiguous"}}));
  EXPECT_THAT(published.text, HasSubstr("new/hello.cpp, old/hello.cpp"));
  EXPECT_THAT(published.text, HasSubstr("fixes/ann/"));
  EXPECT_FALSE(fs::exists(folder.sources("ann")));

  write_files(folder.fixes("ann"), {{"hello.cpp", "20"}});
  run(files);
  EXPECT_EQ(scores().at("ann"), "20");
}

TEST_F(Uploads, AnUntouchedStarterGivesWayAndAMisnamedFileIsTaken) {
  const std::string starter = starters_of(lab04()).at("hello.cpp");
  run(work("ann/mine/", 10) + work("cy/", 30) +
      Files{{"ann/starter/hello.cpp", starter},
            {"bo/hello.cpp", starter},
            {"bo/Bo hello final.cpp", "20"},
            {"bo/answers.toml.txt", "month = 3"},
            {"cy/hello_old.cpp", "3"}});
  EXPECT_EQ(scores(), (Scores{{"ann", "10"}, {"bo", "20"}, {"cy", "30"}}));
  EXPECT_THAT(receipt("bo").notes,
              ElementsAre("answers.toml.txt was taken as answers.toml",
                          "Bo hello final.cpp was taken as hello.cpp", "found no version.cpp"));
  EXPECT_THAT(receipt("cy").notes, ElementsAre("hello.cpp was graded, and not hello_old.cpp"));
}

// A zip whose headers say that its one file has 2 GB.
std::string bomb() {
  std::string zip = packed({{"zeros.bin", std::string(1000, '\0')}});
  for (const std::size_t at : {std::size_t{22}, zip.rfind("PK\1\2") + 24}) {
    zip.replace(at, 4, "\xFF\xFF\xFF\x7F");
  }
  return zip;
}

TEST_F(Uploads, HostileOnesAreRefusedAndTheRestAreGraded) {
  const std::string outside = scratch / "escaped";
  std::string nested = packed(work("", 1));
  for (int depth = 0; depth < 3; ++depth) nested = packed({{"more.zip", nested}});
  const Files files =
      work("good/", 10) + work("outer/", 1) +
      Files{{"outer/../../escaped", "x"},
            {"../escaped", "x"},
            {"up.zip", packed(work("", 1) + Files{{"../../../../escaped", "x"}})},
            {"absolute.tar", packed(work("", 1) + Files{{outside, "x"}}, "a.tar")},
            {"link.tar", packed({{"hello.cpp", "-> " + outside}}, "a.tar")},
            {"link/", ""},
            {"bomb.zip", bomb()},
            {"nested.zip", nested},
            {"damaged.zip", "no archive"},
            {"x_mended_attempt_2027-03-01-10-00-00_lab04.zip", "no archive"},
            {"x_mended_attempt_2027-03-01-11-00-00_lab04.zip", packed(work("", 20))}};
  write_file(scratch / "class.zip", packed(files));
  run_on(scratch / "class.zip");
  EXPECT_EQ(scores(), (Scores{{"absolute", "refused"},
                              {"bomb", "refused"},
                              {"damaged", "refused"},
                              {"good", "10"},
                              {"link", "refused"},
                              {"mended", "20"},
                              {"nested", "refused"},
                              {"outer", "refused"},
                              {"up", "refused"}}));
  EXPECT_THAT(published.text, HasSubstr("bomb.zip unpacks to more than the limit of 1 GB"));
  EXPECT_THAT(published.text, HasSubstr("The download holds a path that leaves its folder"));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch.path())) {
    EXPECT_THAT(entry.path().string(), Not(HasSubstr("escaped")));
  }
}

TEST_F(Uploads, ALinkOnTheDiskIsNotFollowed) {
  const std::string solution = lab04().folder / "solution";
  run({{"ann/hello.cpp", "-> " + solution + "/hello.cpp"},
       {"bo/lab", "-> " + solution},
       {"cy", "-> " + solution}});
  EXPECT_EQ(scores(), (Scores{{"ann", "refused"}, {"bo", "no files"}, {"cy", "refused"}}));
}

TEST_F(Uploads, OneStudentsAreGatheredForAnAutograder) {
  write_files(scratch / "upload", {{"lab04.zip", packed(work("starter/", 10))}});
  fs::create_directory(scratch / "files");
  EXPECT_EQ(gather(lab04(), scratch / "upload", scratch / "files").problem, "");
  EXPECT_EQ(read_file(scratch / "files" / "hello.cpp"), "10");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / "files"), {}), 3);
}

}  // namespace
}  // namespace parlabs::batch::testing
