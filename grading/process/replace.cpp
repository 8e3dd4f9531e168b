#include "process/replace.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace parlabs {

void replace_whole(const fs::path& file, std::string_view bytes, const Replacement& how) {
  if (fs::is_regular_file(file) && read_file(file) == bytes) return;
  const fs::path folder = fs::absolute(file).parent_path();
  fs::create_directories(folder);
  const ScratchFolder scratch(how.drafts.empty() ? folder : how.drafts);
  const fs::path draft = scratch / "draft";
  write_file(draft, bytes);
  if (how.executable) {
    using fs::perms;
    fs::permissions(draft, perms::owner_exec | perms::group_exec | perms::others_exec,
                    fs::perm_options::add);
  }
  if (how.synced) {
    const int descriptor = open(draft.c_str(), O_RDONLY | O_CLOEXEC);
    fsync(descriptor);
    close(descriptor);
  }
  fs::rename(draft, file);
}

}  // namespace parlabs
