// Runs commands as a user types them, on copies of the course's files.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "process/files.hpp"

namespace parlabs::testing {

struct Typed {
  int status;
  std::string printed;  // on both outputs

  nlohmann::json json() const { return nlohmann::json::parse(printed); }
};

// In the shell, where $parlabs is the program under test, $course the checkout and $build the
// folder that it was built in.
Typed type(const std::string& command, const fs::path& folder = "/");

// A lab in a scratch folder, with its solution in starter/.
class SolvedLab {
 public:
  explicit SolvedLab(const std::string& id);

  const fs::path& folder() const { return folder_; }
  void replace(const fs::path& file, const std::string& old_text,
               const std::string& new_text) const;
  Typed type(const std::string& command) const { return testing::type(command, folder_); }

 private:
  ScratchFolder scratch_;
  fs::path folder_;
};

}  // namespace parlabs::testing
