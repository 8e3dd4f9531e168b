// Filling in the instructor's own export.
#include "classroom/batch/tests/classroom.hpp"

namespace parlabs::batch::testing {
namespace {

using ::testing::HasSubstr;

class Rosters : public Classroom {
 protected:
  std::string gradebook() const { return read_file(folder.gradebook()); }
};

const std::string canvas_header =
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (70),Lab 4 (71),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\n";

TEST_F(Rosters, FromCanvasArePairedByIdAndScaled) {
  set_roster(canvas_header +
             "\"Alpha, Ann\",11,0001,ann,A,9.00,,90\n"
             "\"Alpha, Ann\",12,0002,ann2,A,8.00,3.00,80\n"
             "\"Beta, Bo\",13,0003,bo,A,7.00,,70\n"
             "=Gamma,14,0004,cy,A,,EX,\n"
             "\"Delta, Dee\",15,0005,dee,A,,,\n");
  run(work("alphaann_11_1_", 55) + work("alphaann_12_2_", 100) + work("betabo_99_3_", 30) +
      work("gamma_14_4_", 40) + Files{{"deltadee_15_5_lab04.zip", "damaged"}});
  EXPECT_EQ(gradebook(), canvas_header +
                             "\"Alpha, Ann\",11,0001,ann,A,9.00,11,90\n"
                             "\"Alpha, Ann\",12,0002,ann2,A,8.00,20,80\n"
                             "\"Beta, Bo\",13,0003,bo,A,7.00,,70\n"
                             "'=Gamma,14,0004,cy,A,,EX,\n"
                             "\"Delta, Dee\",15,0005,dee,A,,,\n");
  EXPECT_EQ(scores().at("Beta, Bo (13)"), "missing");
  EXPECT_EQ(scores().at("betabo (99)"), "30");
  EXPECT_THAT(published.text, HasSubstr("betabo (99): not in gradebook.csv"));
  EXPECT_THAT(published.text, HasSubstr("has 20 where the roster had 3.00"));
  EXPECT_THAT(published.text, HasSubstr("\"Lab 4 (71)\", out of 20"));
}

TEST_F(Rosters, AreReadAsSpreadsheetsSaveThem) {
  const Files files = work("alphazoë_11_1_", 55);
  const std::string header = "STUDENT;id;Lab 4 (71)\nPoints Possible;;\"10,00\"\n";
  set_roster(
      "sep=;\r\nMy course;;\r\n;;\r\nSTUDENT;id;Lab 4 (71);\r\nPoints Possible;;10,00\r\n\r\n"
      "Alpha, Zo\xEB;11\r\n");
  run(files);
  EXPECT_EQ(gradebook(), header + "\"Alpha, Zo\xEB\";11;\"5,5\"\n");
  encoding = "windows-1252";
  run(files);
  EXPECT_EQ(gradebook(), header + "\"Alpha, Zoë\";11;\"5,5\"\n");

  std::string wide = "\xFF\xFE";
  for (const char c : std::string("Student\tID\rAlpha\t11\r")) wide += {c, '\0'};
  set_roster(wide);
  run(files);
  EXPECT_EQ(gradebook(), "Student\tID\tlab04\nAlpha\t11\t55\n");
}

TEST_F(Rosters, NeedTheColumnNamedWhereItIsNotPlain) {
  const Files files = work("alphaann_11_1_", 55);
  set_roster("Student,ID,Lab 40 (1),Threads (2)\nAnn,11,,\n");
  EXPECT_THAT(fault_of([&] { run(files); }),
              HasSubstr("--column one of these:\n  Lab 40 (1)\n  Threads (2)"));
  column = "thread";
  EXPECT_THAT(fault_of([&] { run(files); }), HasSubstr("no column named `thread`"));
  column = "threads";
  run(files);
  EXPECT_THAT(gradebook(), HasSubstr("Ann,11,,55\n"));
}

TEST_F(Rosters, ThatCannotBeReadSayWhy) {
  const std::vector<Words> cases = {
      {"a,b\n1,2\n", "is no Canvas gradebook"},
      {"PK\3\4", "is a workbook"},
      {"Student,ID\n", "lists nobody"},
      {"Student,ID,Lab 4\nMögliche Punkte,,ten\nAnn,11,\n",
       ":2: the most points of `Lab 4` are `ten`"},
      {"Student,ID\nAlpha, Ann,11\n", ":2: this row has more cells"},
      {"Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,good\n", "grades on a scale"}};
  for (const Words& roster : cases) {
    set_roster(roster[0]);
    EXPECT_THAT(fault_of([&] { run(work("ann/", 1)); }), HasSubstr(roster[1]));
  }
}

TEST_F(Rosters, FromMoodleGiveTheTimesAndTheGroups) {
  const std::string header =
      "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission)\n";
  set_roster(header +
             "Participant 21,Ann Alpha,Submitted for grading - 2 hours late,,,50.00,1 March 2027\n"
             "Participant 22,Bo Beta,No submission,,,50.00,-\n"
             "Participant 23,Cy Gamma,Submitted for grading,Red,,50.00,-\n"
             "Participant 24,Dee Delta,Submitted for grading,Red,,50.00,-\n");
  run(work("Ann Alpha_21_assignsubmission_file/", 55) + work("Red_22_assignsubmission_file/", 80));
  const auto rows = rows_of(folder.gradebook());
  EXPECT_EQ(rows.at("Participant 21").at("Grade"), "27.5");
  EXPECT_EQ(rows.at("Participant 22").at("Grade"), "");
  EXPECT_EQ(rows.at("Participant 23").at("Grade"), "40");
  EXPECT_EQ(rows.at("Participant 24").at("Grade"), "40");
  EXPECT_EQ(row("Ann Alpha (21)").at("late"), "yes");
  EXPECT_EQ(row("Ann Alpha (21)").at("submitted_at"), "1 March 2027");
}

TEST_F(Rosters, FromMoodleMayBeInAnyLanguage) {
  const std::string header = "ID,Vollständiger Name,Nummer,Status,Bewertung,Bestwertung,Geändert\n";
  set_roster(header + "Teilnehmer/in21,Ann Alpha,4711,Abgegeben,,\"10,00\",-\n");
  run(work("Ann Alpha_21_assignsubmission_file/", 55));
  EXPECT_EQ(gradebook(), header + "Teilnehmer/in21,Ann Alpha,4711,Abgegeben,\"5,5\",\"10,00\",-\n");
}

TEST_F(Rosters, PairFoldersOnlyWhereOneRowFits) {
  set_roster(
      "Student,ID,SIS User ID,SIS Login ID\n"
      "\"Alpha, Ann\",1,71,ann\n\"Beta, Bo\",2,72,bb\n张三,3,73,zs\n\"Delta, Dee\",4,74,dd\n"
      "\"Li, Wei\",5,75,lw\n\"Wei, Li\",6,76,wl\n\"Twice, Tom\",7,77,tt\n\"Near, Nat\",8,78,nn\n");
  run(work("ANN/", 1) + work("0072/", 2) + work("73_张三/", 3) + work("Dee Delta/", 4) +
      work("Wei Li/", 5) + work("tt/", 6) + work("77/", 7) + work("Nat Neare/", 8));
  Scores filled;
  for (const auto& [name, cells] : rows_of(folder.gradebook())) {
    if (!cells.at("lab04").empty()) filled[name] = cells.at("lab04");
  }
  EXPECT_EQ(filled,
            (Scores{{"Alpha, Ann", "1"}, {"Beta, Bo", "2"}, {"张三", "3"}, {"Delta, Dee", "4"}}));
  EXPECT_THAT(published.text, HasSubstr("by their full name alone: Dee Delta\n"));
  EXPECT_THAT(published.text, HasSubstr("more than one: Li, Wei (5); Wei, Li (6)"));
  EXPECT_THAT(published.text, HasSubstr("77 and tt: not in gradebook.csv"));
  EXPECT_THAT(published.text, HasSubstr("Nat Neare: not in gradebook.csv"));
}

TEST_F(Rosters, CarryAMissingStudentsOverrideToTheirLateHandIn) {
  set_roster("Student,ID\nAnn,11\nBo,12\n");
  run(work("ann_11_1_", 55));
  edit_grades("Bo (12),,", "Bo (12),20,");
  run(work("ann_11_1_", 55));
  EXPECT_THAT(gradebook(), HasSubstr("Bo,12,20\n"));
  run(work("ann_11_1_", 55) + work("bo_LATE_12_2_", 90));
  EXPECT_EQ(scores(), (Scores{{"ann (11)", "55"}, {"bo (12)", "20"}}));
  EXPECT_THAT(published.text, HasSubstr("bo (12): missing -> 90 (your override stands: 20)"));
}

}  // namespace
}  // namespace parlabs::batch::testing
