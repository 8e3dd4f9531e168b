#include "course/answers.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace parlabs {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::vector<Question> questions = {
    {"one", Question::Form::single, "", {"", "", ""}, 0, "", 1},
    {"many", Question::Form::multiple, "", {"", "", "", ""}, 0, "", 1},
    {"ratio", Question::Form::number, "", {}, 0.01, "", 1}};

Answer answer_to(const std::string& id, const std::string& text) {
  return read_answers(text, questions).answers.at(id);
}

TEST(Answers, LettersAreReadHoweverTheyAreTyped) {
  for (const char* typed :
       {"many = \"a, c\"", "many=ac", "  MANY = 'C A'  # why", "many = [\"a\", \"c\"]\r\n",
        "many = [\n  \"c\", # first\n  \"a\",\n]\none = b", "many = a and c", "many: (a), (c)",
        "\"many\" ＝ “a，c”", "many = \"\"\nmany = a,c", "one = b\rmany = ca\r"}) {
    const Answer answer = answer_to("many", typed);
    EXPECT_EQ(answer.letters, "ac") << typed;
    EXPECT_EQ(answer.problem, "") << typed;
  }
}

TEST(Answers, NumbersAreReadHoweverTheyAreTyped) {
  for (const char* typed :
       {"ratio = 2.17", "ratio = \"2.17\"", "Ratio=+217e-2", "ratio = ' 2.170 '\r\n"}) {
    EXPECT_DOUBLE_EQ(answer_to("ratio", typed).number, 2.17) << typed;
  }
}

TEST(Answers, WhatIsAmbiguousNamesItsCause) {
  EXPECT_THAT(answer_to("ratio", "ratio = 2,17").problem, HasSubstr("comma"));
  EXPECT_THAT(answer_to("ratio", "ratio = 2 ms").problem, HasSubstr("no unit"));
  EXPECT_THAT(answer_to("ratio", "ratio = nan").problem, HasSubstr("plain number"));
  EXPECT_THAT(answer_to("one", "one = a, b").problem, HasSubstr("one letter"));
  EXPECT_THAT(answer_to("one", "one = d").problem, HasSubstr("a to c"));
  EXPECT_THAT(answer_to("one", "one = a\n\none = b").problem, HasSubstr("line 3"));
}

TEST(Answers, ABadLineCostsNoOtherAnswer) {
  const AnswerSheet sheet =
      read_answers("My answers\nmany = [\"a\none = \"b\nratoi = 1", questions);
  EXPECT_THAT(sheet.stray_lines, ElementsAre(1, 4));
  EXPECT_EQ(sheet.answers.at("one").letters, "b");
  EXPECT_EQ(sheet.answers.at("one").line, 3);
  EXPECT_TRUE(sheet.answers.at("ratio").blank);
}

TEST(Answers, TheToleranceIncludesItsEdge) {
  const Answer key = answer_to("ratio", "ratio = 2.17");
  EXPECT_TRUE(agrees(questions[2], answer_to("ratio", "ratio = 2.18"), key));
  EXPECT_FALSE(agrees(questions[2], answer_to("ratio", "ratio = 2.181"), key));
}

RC_GTEST_PROP(Answers, NoiseAboveAnAnswerLeavesItAlone, (const std::string& noise)) {
  const Answer answer = answer_to("one", noise + "\none = \"c\"\n");
  RC_ASSERT(answer.letters == "c");
}

}  // namespace
}  // namespace parlabs
