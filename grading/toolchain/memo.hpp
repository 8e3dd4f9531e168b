// Keeps a small text about a lab from one command to the next.
// Not in the cache, where a few labs' programs would push it out.
#pragma once

#include <optional>
#include <string>

#include "process/files.hpp"

namespace parlabs {

class Memo {
 public:
  Memo(const std::string& topic, const fs::path& lab_folder, const std::string& inputs);

  // What was last kept, unless the inputs or this program have changed since.
  std::optional<std::string> recall() const;

  // Where that fails, as on a full disk, the text is only worked out again.
  void keep(const std::string& text) const;

 private:
  fs::path file_;
  std::string key_;
};

}  // namespace parlabs
