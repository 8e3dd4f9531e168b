// grades.csv and the pages, from one run to the next.
#include "classroom/batch/tests/classroom.hpp"
#include "report/html.hpp"

namespace parlabs::batch::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Grades : public Classroom {
 protected:
  void run_with(int ann, int bo = 50) { run(work("ann/", ann) + work("bo/", bo)); }
};

TEST_F(Grades, HaveTheirColumnsAndAPrivateFolder) {
  run_with(60);
  EXPECT_EQ(read_file(folder.grades()),
            "student,score,max_score,status,submitted_at,late,build,output,safety,time,questions\n"
            "ann,60,100,graded,,,0,60,0,0,0\n"
            "bo,50,100,graded,,,0,50,0,0,0\n");
  EXPECT_EQ(fs::status(folder.top).permissions(), fs::perms::owner_all);
  EXPECT_THAT(published.text, HasSubstr("lowest 50, median 55, mean 55, highest 60"));
  EXPECT_THAT(published.text, HasSubstr("hello: wrong-output (2)"));
  EXPECT_FALSE(fs::exists(folder.backups()));
}

TEST_F(Grades, ListTheScoresThatMoved) {
  run_with(60);
  run_with(80);
  EXPECT_THAT(published.text, HasSubstr("Scores that moved\n  ann: 60 -> 80\n"));
  EXPECT_THAT(published.text, Not(HasSubstr("bo:")));
  run_with(80);
  EXPECT_THAT(published.text, Not(HasSubstr("moved")));
}

TEST_F(Grades, AddUpOverDownloadsInAnyOrder) {
  write_files(scratch / "first", work("ann/", 40) + work("bo/", 50) + Files{{"cy/essay.pdf", "x"}});
  write_files(scratch / "late", Files{{"ann/hello.cpp", "70"}} + work("cy/", 60));
  run_on(scratch / "first");
  for (const char* download : {"late", "first", "late", "first"}) {
    run_on(scratch / download);
    EXPECT_EQ(scores(), (Scores{{"ann", "70"}, {"bo", "50"}, {"cy", "60"}})) << download;
    EXPECT_EQ(receipt("ann").files.size(), 3U) << download;
  }
  write_files(scratch / "first", work("ann/", 90));  // fetched again
  run_on(scratch / "first");
  EXPECT_EQ(row("ann").at("score"), "90");
}

TEST_F(Grades, KeepTheLaterAttemptOfTwoDownloads) {
  run(work("Lab_jdoe_attempt_2027-03-01-23-30-00_", 90));
  run(work("Lab_jdoe_attempt_2027-03-01-21-30-00_", 50));
  EXPECT_EQ(row("jdoe").at("score"), "90");
  EXPECT_THAT(row("jdoe").at("submitted_at"), HasSubstr("23:30"));
}

TEST_F(Grades, PointOutAScoreOutOfRangeOrOfAnotherMaximum) {
  run(work("ann/", 40) + work("bo/", 50));
  edit_grades("ann,40,", "ann,940,");
  edit_grades("bo,50,100", "bo,45,100");
  run(work("ann/", 40) + work("bo/", 50));
  EXPECT_THAT(published.text, HasSubstr("ann: your score `940` is kept, but is not from 0 to 100"));
  EXPECT_THAT(published.text, Not(HasSubstr("bo: your")));
  edit_grades("bo,45,100", "bo,45,120");
  run(work("ann/", 40) + work("bo/", 50));
  EXPECT_THAT(published.text, HasSubstr("you gave it out of 100, and the maximum is now 120"));
}

TEST_F(Grades, TakeAnswersInUtf16SoThatTheGraderCanNameTheCause) {
  run(work("ann/", 40) + Files{{"ann/answers.toml", std::string("\xFF\xFEm\0=\0003\0", 8)}});
  EXPECT_TRUE(receipt("ann").files.contains("answers.toml"));
}

TEST_F(Grades, KeepAnOverrideUntilItsCellIsEmptied) {
  run_with(60);
  edit_grades("ann,60", "ann,75");
  const std::string edited = read_file(folder.grades());
  for (const int score : {60, 75, 80}) {
    run_with(score);
    EXPECT_EQ(row("ann").at("score"), "75");
    EXPECT_EQ(row("ann").at("status"), "overridden");
  }
  EXPECT_THAT(published.text, HasSubstr("ann: 75 -> 80 (your override stands: 75)"));
  EXPECT_THAT(read_file(folder.report("ann")), HasSubstr("set your score to 75 out of 100"));
  EXPECT_EQ(read_file(folder.backups() / "grades-1.csv"), edited);

  fs::remove(folder.grades());
  run_with(80);
  EXPECT_EQ(row("ann").at("score"), "75");
  edit_grades("ann,75", "ann,");
  run_with(80);
  EXPECT_EQ(row("ann").at("score"), "80");
  EXPECT_EQ(row("ann").at("status"), "graded");
}

TEST_F(Grades, TakeBackAnEarlierScoreThatIsTypedAgain) {
  run_with(60);
  run_with(80);
  for (const auto& [from, to] : {std::pair{"80", "60"}, {"60", "70"}, {"70", "60"}}) {
    edit_grades(std::string("ann,") + from, std::string("ann,") + to);
    run_with(80);
    EXPECT_EQ(row("ann").at("score"), to);
  }
}

TEST_F(Grades, AddUpAnOverriddenCheck) {
  run_with(60);
  edit_grades("0,60,0,0,0", "0,60,0,7.5,0");
  run_with(70);
  EXPECT_EQ(row("ann").at("score"), "77.5");
  edit_grades("0,70,0,7.5,0", "0,70,0,0,0");
  run_with(70);
  EXPECT_EQ(row("ann").at("score"), "70");
  EXPECT_EQ(row("ann").at("status"), "graded");
}

TEST_F(Grades, AreReadAsASpreadsheetSavesThem) {
  run_with(60);
  write_file(folder.grades(),
             "\xEF\xBB\xBF"
             "Lab 4;;\r\n\r\n"
             "Comment;Student;Score;Max score;Status;Late;Output\r\n"
             "\"asked; \"\"twice\"\"\";bo;52,5;100,00;graded;excused;50,00\r\n;;;;\r\n"
             ";ann;6,00E+01;100,00;GRADED;;60,00\r\n"
             "on paper;cy;40\r\n");
  for (int again = 0; again < 2; ++again) {
    run_with(80);
    EXPECT_EQ(scores(), (Scores{{"ann", "80"}, {"bo", "52.5"}, {"cy", "40"}}));
    EXPECT_EQ(row("bo").at("Comment"), "asked; \"twice\"");
    EXPECT_EQ(row("bo").at("late"), "excused");
    EXPECT_EQ(row("cy").at("Comment"), "on paper");
  }
}

TEST_F(Grades, KnowAStudentByTheirIdWhenASpreadsheetHasLostTheName) {
  const Files files = work("张三_13_1_", 60) + work("zoë_14_2_", 50);
  run(files);
  write_file(folder.grades(), "student,score\nzo\xEB (14),55\n\?\? (13),65\n");
  run(files);
  EXPECT_EQ(scores(), (Scores{{"zoë (14)", "55"}, {"张三 (13)", "65"}}));
}

TEST_F(Grades, TellAnOldCopyFromAnEdit) {
  run_with(60);
  const std::string still_open = read_file(folder.grades());
  run_with(80);
  write_file(folder.grades(), still_open);
  edit_grades("bo,50", "bo,55");
  run_with(80);
  EXPECT_EQ(scores(), (Scores{{"ann", "80"}, {"bo", "55"}}));
  EXPECT_THAT(published.text, HasSubstr("ann: grades.csv had the points of an earlier run"));
}

TEST_F(Grades, AreLeftAloneWhereAnEditCouldBeLost) {
  run_with(60);
  const std::string original = read_file(folder.grades());
  const std::vector<Words> cases = {{"ann,60", "???,75", ":2: there is no student `???`"},
                                    {"bo,50", "ann,50", ":3: `ann` has a second row"},
                                    {"ann,60", "\"ann,75", ":2: a quotation mark is never closed"},
                                    {"ann,60", "ann,\xE9", ":2: `%E9` is not UTF-8"},
                                    {"student", "who", "has no column `student`"}};
  for (const Words& edit : cases) {
    write_file(folder.grades(), original);
    edit_grades(edit[0], edit[1]);
    const std::string edited = read_file(folder.grades());
    EXPECT_THAT(fault_of([&] { run_with(60); }), HasSubstr(edit[2]));
    EXPECT_EQ(read_file(folder.grades()), edited);
  }
}

TEST_F(Grades, KeepWhoIsNotInALaterDownloadUntilTheirRowIsDeleted) {
  run_with(60);
  run(work("bo/", 55));
  EXPECT_EQ(scores(), (Scores{{"ann", "60"}, {"bo", "55"}}));
  EXPECT_THAT(published.text, HasSubstr("ann: not in this download"));
  edit_grades("ann,60,100,graded,,,0,60,0,0,0\n", "");
  run(work("bo/", 55));
  EXPECT_EQ(scores(), (Scores{{"bo", "55"}}));
  EXPECT_FALSE(fs::exists(folder.report("ann")));
  EXPECT_FALSE(fs::exists(folder.sources("ann")));
}

TEST_F(Grades, GiveNoZeroForWorkThatIsNotGraded) {
  const Files files = work("ann/", 60) + Files{{"bo/report.pdf", ""}};
  run(files);
  EXPECT_THAT(read_file(folder.grades()), HasSubstr("\nbo,,100,no files,,,,,,,\n"));
  EXPECT_THAT(published.text, HasSubstr("lowest 60"));
  EXPECT_FALSE(published.everyone_graded);
  edit_grades("bo,,", "bo,#REF!,");
  run(files);
  EXPECT_THAT(published.text, HasSubstr("bo: your score `#REF!` is kept, but is no number"));
  edit_grades("#REF!", "0");
  run(files);
  EXPECT_TRUE(published.everyone_graded);
}

TEST_F(Grades, KeepNamesAsText) {
  const Files files = work("=1+1/", 1) + work("@a, \"b\"/", 2) + work("007/", 3) +
                      work("<script>x&y/", 4) + work("Émile/", 5) + work("émile/", 6);
  for (int again = 0; again < 2; ++again) {
    run(files);
    EXPECT_EQ(scores(), (Scores{{"'=1+1", "1"},
                                {"'@a, \"b\"", "2"},
                                {"'007", "3"},
                                {"<script>x&y", "4"},
                                {"Émile", "5"},
                                {"émile", "6"}}));
  }
  EXPECT_TRUE(read_file(folder.grades()).starts_with("\xEF\xBB\xBF"));
  EXPECT_TRUE(fs::exists(folder.report("2-émile")));
  for (const fs::path& page : {folder.summary(), folder.report("script_x_y")}) {
    EXPECT_THAT(read_file(page), HasSubstr("&#60;script&#62;x&#38;y"));
    EXPECT_THAT(read_file(page), Not(HasSubstr("<script")));
    EXPECT_THAT(read_file(page), HasSubstr("&#60;b&#62;no greeting"));
  }
  EXPECT_EQ(html_text("张\xD5\x1B\r\n"), "张\uFFFD\uFFFD\n");
}

// As the first release wrote it. Every later one must open it.
TEST_F(Grades, OpenAFolderOfFormat1) {
  const std::string stored = R"json({"due":"","encoding":"","format":1,"lab":"lab04",
"course_file":"","own_columns":["note"],"roster_column":"","seed":7,"written_hashes":{},"students":[
{"file":"ann","history":[{"output":"60","score":"60","student":"ann"}],
 "identity":{"ids":["ann"],"name":"ann","platform":"","platform_id":""},
 "arrivals":[],"overridden_out_of":"","overrides":{"note":"appeal","score":"75"},
 "receipt":{"files":{},"late":"","notes":[],"problem":"","submitted_at":"","superseded":[]},
 "student":"ann","written":{"output":"60","score":"75","student":"ann"}}]})json";
  write_files(folder.top, {{"batch.json", stored}});
  run_with(80);
  EXPECT_EQ(ledger.seed, 7);
  EXPECT_EQ(row("ann").at("note"), "appeal");
  EXPECT_THAT(published.text, HasSubstr("ann: 60 -> 80 (your override stands: 75)"));
}

TEST_F(Grades, RefuseAFolderThatIsNotTheirs) {
  write_files(folder.top, {{"thesis.tex", ""}});
  EXPECT_THAT(fault_of([&] { run_with(60); }), HasSubstr("holds other files"));
  fs::remove_all(folder.top);
  run_with(60);
  EXPECT_THAT(fault_of([&] { load_ledger(folder, "lab03"); }), HasSubstr("the results of lab04"));
  {
    const FolderClaim first(folder);
    EXPECT_THAT(fault_of([&] { run_with(60); }), HasSubstr("another batch is at work"));
  }
  write_file(folder.ledger(), R"({"format": 2, "students": [{"student": 1}]})");
  EXPECT_THAT(fault_of([&] { run_with(60); }), HasSubstr("written by a later parlabs"));
  write_file(folder.ledger(), R"({"format": 1, )");
  EXPECT_THAT(fault_of([&] { run_with(60); }), HasSubstr("is damaged"));
}

}  // namespace
}  // namespace parlabs::batch::testing
