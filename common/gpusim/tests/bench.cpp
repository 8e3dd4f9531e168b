#include "gpusim/tests/bench.hpp"

#include <fstream>
#include <sstream>

namespace parlabs::gpusim {
namespace {

std::string read(const std::string& path) {
  std::ostringstream text;
  if (!(text << std::ifstream(path).rdbuf())) throw std::runtime_error("cannot read " + path);
  return text.str();
}

}  // namespace

std::string text_of(const std::string& name) {
  return read(TESTS_FOLDER "/" + name);
}

std::string source_of(const std::string& name) {
  return text_of("kernels/" + name + ".cu");
}

std::string ptx_of(const std::string& name, const std::string& compiler) {
  return read(PTX_FOLDER "/" + name + "." + compiler + ".ptx");
}

std::string describe(const LaunchReport& report) {
  std::ostringstream text;
  for (const Finding& finding : report.findings) {
    text << name_of(finding.kind) << (finding.severity == Severity::hint ? " hint: " : ": ")
         << finding.message << '\n';
    for (const auto& [note, line] : finding.places) text << line.number << ": " << note << '\n';
  }
  return text.str();
}

}  // namespace parlabs::gpusim
