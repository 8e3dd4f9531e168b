#include "classroom/batch/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "process/fault.hpp"
#include "process/replace.hpp"

namespace parlabs::batch {

FolderClaim::FolderClaim(const Folder& folder) {
  if (fs::exists(folder.top) && !fs::exists(folder.ledger()) && !fs::exists(folder.work()) &&
      !(fs::is_directory(folder.top) && fs::is_empty(folder.top))) {
    throw Fault(folder.top.string() + " holds other files. Give --out a new or empty folder.");
  }
  fs::create_directories(folder.top);
  fs::permissions(folder.top, fs::perms::owner_all);
  fs::create_directory(folder.work());
  descriptor_ = ::open((folder.work() / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    const std::string reason =
        errno == EWOULDBLOCK ? "another batch is at work there" : std::strerror(errno);
    close(descriptor_);
    throw Fault("cannot lock " + folder.top.string() + ": " + reason);
  }
}

FolderClaim::~FolderClaim() {
  close(descriptor_);
}

void replace_file(const Folder& folder, const fs::path& file, std::string_view bytes, Worth worth) {
  replace_whole(file, bytes, {.drafts = folder.work(), .synced = worth == Worth::irreplaceable});
}

void replace_sources(const Folder& folder, const fs::path& place, const Sources& sources) {
  for (const auto& [name, bytes] : sources) replace_file(folder, place / name, bytes);
  if (!fs::exists(place)) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(place)) {
    if (!sources.contains(entry.path().filename())) fs::remove_all(entry);
  }
  if (sources.empty()) fs::remove(place);
}

}  // namespace parlabs::batch
