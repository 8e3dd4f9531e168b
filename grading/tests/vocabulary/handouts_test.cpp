// Each handout says what its lab.toml does.
#include <gmock/gmock.h>

#include <algorithm>

#include "course/lab.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(Handouts, NameTheirTitleFilesAndPrerequisites) {
  const std::vector<fs::path> folders = lab_folders(course_folder());
  ASSERT_FALSE(folders.empty());
  for (const fs::path& folder : folders) {
    const Lab lab = load_lab(folder);
    const std::string handout = read_file(folder / "README.md");
    SCOPED_TRACE(lab.id);
    std::string title = lab.title;
    std::ranges::replace(title, ':', ',');  // the heading has a colon already
    EXPECT_THAT(first_line(handout), ::testing::EndsWith(title));
    for (const Part& part : lab.parts) EXPECT_THAT(handout, HasSubstr(part.source));
    for (const std::string& needed : lab.prerequisites) {
      EXPECT_THAT(handout, ContainsRegex("[Ll]abs?[^.]*" + needed.substr(3)));
    }
  }
}

}  // namespace
}  // namespace parlabs
