#include "toolchain/remembered.hpp"

#include "process/replace.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

std::string remembered(const std::string& topic, const fs::path& lab_folder,
                       const std::string& inputs, const std::function<std::string()>& work_out) {
  const auto built = fs::last_write_time(own_program()).time_since_epoch().count();
  const std::string key = hash_of(std::to_string(built) + " " + inputs);
  const fs::path file =
      build_folder() / "remembered" / hash_of(topic + " " + fs::absolute(lab_folder).string());
  if (const std::string kept = read_file(file); kept.starts_with(key)) {
    return kept.substr(key.size());
  }
  std::string result = work_out();
  try {
    replace_whole(file, key + result, {});
  } catch (const std::exception&) {  // on a full disk, say, it is worked out again
  }
  return result;
}

}  // namespace parlabs
