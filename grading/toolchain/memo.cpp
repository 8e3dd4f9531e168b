#include "toolchain/memo.hpp"

#include "process/replace.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

Memo::Memo(const std::string& topic, const fs::path& lab_folder, const std::string& inputs)
    : file_(build_folder() / "remembered" /
            hash_of(topic + " " + fs::absolute(lab_folder).string())) {
  const auto built = fs::last_write_time(own_program()).time_since_epoch().count();
  key_ = hash_of(std::to_string(built) + " " + inputs);
}

std::optional<std::string> Memo::recall() const {
  const std::string kept = read_file(file_);
  if (!kept.starts_with(key_)) return std::nullopt;
  return kept.substr(key_.size());
}

void Memo::keep(const std::string& text) const {
  try {
    replace_whole(file_, key_ + text, {});
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace parlabs
