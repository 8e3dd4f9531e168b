#include "tests/browser/browser.hpp"

#include "tests/commands.hpp"

namespace parlabs::testing {

void Browser::SetUp() {
  if (type("command -v chromium").status != 0) {
    GTEST_SKIP() << "this needs chromium, which `grading/setup/install lint` installs";
  }
}

nlohmann::json Browser::open(const std::string& page) {
  EXPECT_LT(page.size(), 1'500'000U);
  const ScratchFolder folder;
  write_file(folder / "page.html", page);
  const Typed shown = type(
      "cp \"$course/grading/tests/browser/inspect.html\" . && "
      "chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
      "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile "
      "--allow-file-access-from-files --dump-dom inspect.html 2>log | "
      "sed -n 's/.*<output>\\(.*\\)<.output>.*/\\1/p' | base64 -d",
      folder.path());
  if (shown.printed.empty()) throw std::runtime_error("chromium: " + read_file(folder / "log"));
  const nlohmann::json screens = shown.json();
  for (const nlohmann::json& screen : screens) {
    EXPECT_EQ(screen["faults"], nlohmann::json::array()) << "at a width of " << screen["width"];
  }
  return screens.at(0);
}

}  // namespace parlabs::testing
