#include "classroom/batch/gradescope.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <fstream>

#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

using YAML::anchor_t;
using YAML::Mark;
using Style = YAML::EmitterStyle::value;

// Some exports have a stray end-of-document line between two submissions.
class WithoutDocumentEnds : public std::streambuf {
 public:
  explicit WithoutDocumentEnds(const fs::path& file) : file_(file, std::ios::binary) {}

 private:
  int_type underflow() override {
    if (!std::getline(file_, line_)) return traits_type::eof();
    if (line_.starts_with("...") && trimmed(line_) == "...") line_.clear();
    line_ += '\n';
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return traits_type::to_int_type(line_.front());
  }

  std::ifstream file_;
  std::string line_;
};

// The file holds the autograder's output for every attempt, so it is read as a stream.
class Reader : public YAML::EventHandler {
 public:
  std::map<std::string, GradescopeSubmission> submissions;

  void OnDocumentStart(const Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, anchor_t) override { scalar(""); }
  void OnAlias(const Mark&, anchor_t anchor) override { scalar(anchored_[anchor]); }
  void OnScalar(const Mark&, const std::string&, anchor_t anchor,
                const std::string& value) override {
    if (anchor != YAML::NullAnchor) anchored_[anchor] = value;
    scalar(value);
  }
  void OnSequenceStart(const Mark&, const std::string&, anchor_t, Style) override {
    levels_.push_back({.is_map = false});
  }
  void OnMapStart(const Mark&, const std::string&, anchor_t, Style) override {
    if (is_under({"submitters", ""})) submission().submitters.emplace_back();
    levels_.push_back({.is_map = true});
  }
  void OnSequenceEnd() override { OnMapEnd(); }
  void OnMapEnd() override {
    levels_.pop_back();
    if (!levels_.empty()) levels_.back().has_key = false;
  }

 private:
  struct Level {
    bool is_map;
    bool has_key = false;
    std::string key{};  // without the colon of a Ruby symbol; empty in a sequence
  };

  GradescopeSubmission& submission() { return submissions[readable(levels_.front().key)]; }

  // Whether these are the keys from a submission down to here.
  bool is_under(std::initializer_list<std::string_view> keys) const {
    if (levels_.size() != keys.size() + 1) return false;
    auto level = levels_.begin();
    for (const std::string_view key : keys) {
      if ((++level)->key != key) return false;
    }
    return true;
  }

  void scalar(const std::string& value) {
    if (levels_.empty() || !levels_.back().is_map) return;
    Level& level = levels_.back();
    level.has_key = !level.has_key;
    if (level.has_key) {
      level.key = value.substr(value.starts_with(':') ? 1 : 0);
    } else if (is_under({"created_at"}) || is_under({"created_at", "utc"})) {
      submission().created_at = readable(value);
    } else if (is_under({"history", "", "created_at"}) ||
               is_under({"history", "", "created_at", "utc"})) {
      submission().history.push_back(readable(value));
    } else if (is_under({"submitters", "", "name"})) {
      submission().submitters.back().name = readable(value);
    } else if (is_under({"submitters", "", "sid"})) {
      submission().submitters.back().student_id = readable(value);
    } else if (is_under({"submitters", "", "email"})) {
      submission().submitters.back().email = readable(value);
    }
  }

  std::vector<Level> levels_;
  std::map<anchor_t, std::string> anchored_;
};

}  // namespace

std::map<std::string, GradescopeSubmission> read_gradescope(const fs::path& file) {
  WithoutDocumentEnds lines(file);
  std::istream stream(&lines);
  Reader reader;
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(reader)) continue;
  } catch (const YAML::Exception& error) {
    throw Fault(fmt::format("{}:{}: {}", gradescope_file, error.mark.line + 1, error.msg));
  }
  return std::move(reader.submissions);
}

}  // namespace parlabs::batch
