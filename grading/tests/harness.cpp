#include "tests/harness.hpp"

#include <algorithm>

#include "process/files.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

// Snippets with the same declaration share a folder.
fs::path lab_declaring(const std::string& declaration) {
  const std::string driver = "#include \"driver/calls.hpp\"\n" + declaration +
                             "\nvoid parlabs::expose_functions() { expose(\"probe\", probe); }\n";
  fs::path folder = build_folder() / "snippets" / hash_of(driver);
  fs::create_directories(folder);
  const FileLock lock(folder / "lock");
  if (read_file(folder / "driver.cpp") != driver) write_file(folder / "driver.cpp", driver);
  return folder;
}

}  // namespace

PartReport grade_snippet(const Snippet& snippet) {
  Part part{"snippet", snippet.model, snippet.model == "cuda" ? "snippet.cu" : "snippet.cpp"};
  part.budgets = snippet.budgets;
  part.bans = snippet.bans;
  const Source source{part.source, snippet.source};
  const auto make_spec = [&] {
    Spec spec(1);
    snippet.specify(spec);
    return spec;
  };
  return grade_part({{lab_declaring(snippet.declaration), part, source},
                     make_spec,
                     snippet.only,
                     snippet.clock,
                     snippet.cluster});
}

std::string feedback(const PartReport& report) {
  std::string all;
  for (const auto& [check, item] : report.items) {
    all += text(name_of(check), " ", name_of(item.status), "\n", item_text(item));
  }
  return all;
}

::testing::AssertionResult finds(const PartReport& report, Check check, Kind kind, int line,
                                 const std::string& words) {
  const Item& item = report.items.at(check);
  for (const Finding& finding : item.findings) {
    const auto& places = finding.locations;
    std::string said = finding.message + " (" + finding.input + ")";
    for (const Location& place : places) said += "\n" + place.note;
    if (item.status >= Status::failed && finding.kind == kind && finding.is_error() &&
        (line == 0 || std::ranges::find(places, line, &Location::line) != places.end()) &&
        contains(said, words)) {
      return ::testing::AssertionSuccess();
    }
  }
  return ::testing::AssertionFailure() << feedback(report);
}

::testing::AssertionResult passes(const PartReport& report) {
  for (const auto& [check, item] : report.items) {
    if (item.status != Status::passed) return ::testing::AssertionFailure() << feedback(report);
  }
  return ::testing::AssertionSuccess();
}

}  // namespace parlabs::testing
