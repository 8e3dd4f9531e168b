#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/markup.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

std::string test_case(const Report& report, const CheckReport& check) {
  constexpr std::array by_status = {"skipped", "system-out", "failure", "error"};
  return fmt::format("    <testcase classname=\"{0}\" name=\"{1}\"><{2}>{3}</{2}></testcase>\n",
                     html_text(report.lab), name_of(check.check),
                     by_status.at(static_cast<std::size_t>(check.status())),
                     html_text(harmless(check_text(report, check.check))));
}

}  // namespace

std::string to_junit(const std::vector<Report>& reports) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const Report& report : reports) {
    const auto count = [&](Status status) {
      return std::ranges::count(report.checks, status, &CheckReport::status);
    };
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
        "time=\"{:.3f}\">\n",
        html_text(report.lab), report.checks.size(), count(Status::failed), count(Status::error),
        count(Status::skipped), report.wall_seconds);
    for (const CheckReport& check : report.checks) xml += test_case(report, check);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace parlabs
