#include "classroom/release/apply.hpp"

#include <set>

#include "course/lab.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/words.hpp"
#include "toolchain/cache.hpp"

namespace parlabs {
namespace {

bool is_there(const fs::path& path) {
  return fs::exists(fs::symlink_status(path));
}

void require_room(const Release& release, const std::optional<Manifest>& earlier,
                  const fs::path& folder) {
  if (earlier && earlier->released > release.manifest.released &&
      earlier->version != release.manifest.version) {
    throw Fault(text(folder.string(), " already has a later release, of ", earlier->released,
                     ". This one is of ", release.manifest.released, "."));
  }
  for (const fs::path& lab : lab_folders(folder)) {
    for (const auto& [path, bytes] : release.files) {
      const fs::path released = lab_of(path);
      if (lab_id(released) != lab_id(lab) || released.filename() == lab.filename()) continue;
      throw Fault(text("this release calls ", lab.string(), " by the name ",
                       released.filename().string(), ". Rename the folder, and try again."));
    }
  }
  if (earlier) return;
  for (const auto& [path, bytes] : release.files) {
    if (!is_there(folder / path) || read_file(folder / path) == bytes) continue;
    throw Fault(text(folder.string(), " is not an earlier release, and has a ", path,
                     " of its own. Choose a new or empty folder."));
  }
}

class Update {
 public:
  Update(const fs::path& folder, Manifest earlier)
      : folder_(folder), earlier_(std::move(earlier)) {}

  void bring(const std::string& path, const std::string& bytes) {
    const auto pristine = pristine_path(path);
    if (pristine) put_tree(folder_, {{*pristine, bytes}});
    if (is_edited(path) && read_file(folder_ / path) != bytes) {
      if (came_as(path, bytes)) return;  // nothing new to bring
      if (pristine) {
        return notes.push_back(text(path,
                                    " is your work, and stays. Its starter has changed: the "
                                    "new one is ",
                                    *pristine));
      }
      set_aside(path);
    }
    put_tree(folder_, {{path, bytes}});
  }

  void retire(const std::string& path) {
    if (const auto pristine = pristine_path(path)) fs::remove(folder_ / *pristine);
    if (!is_edited(path)) {
      fs::remove(folder_ / path);
    } else if (pristine_path(path)) {
      notes.push_back(path + " is your work, and stays. The lab no longer asks for it.");
    } else {
      set_aside(path);
    }
  }

  std::vector<std::string> notes;

 private:
  bool came_as(const std::string& path, const std::string& bytes) const {
    const auto hash = earlier_.hashes.find(path);
    return hash != earlier_.hashes.end() && hash->second == hash_of(bytes);
  }

  bool is_edited(const std::string& path) const {
    return is_there(folder_ / path) && !came_as(path, read_file(folder_ / path));
  }

  // Under its own hash, so that no later update replaces the copy.
  void set_aside(const std::string& path) {
    const fs::path kept =
        fs::path(".parlabs/kept") / hash_of(read_file(folder_ / path)).substr(0, 8) / path;
    fs::create_directories((folder_ / kept).parent_path());
    fs::rename(folder_ / path, folder_ / kept);
    notes.push_back(text("You had changed ", path, ". Your version is now ", kept.string()));
  }

  const fs::path& folder_;
  Manifest earlier_;
};

}  // namespace

std::vector<std::string> apply_release(const Release& release, const fs::path& folder) {
  const std::optional<Manifest> earlier = read_manifest(folder);
  require_room(release, earlier, folder);
  Update update(folder, earlier.value_or(Manifest{}));
  std::set<std::string> covered;  // the tools, and the labs of this release
  for (const auto& [path, bytes] : release.files) {
    update.bring(path, bytes);
    covered.insert(lab_of(path));
  }

  Manifest manifest = release.manifest;
  if (earlier) {
    if (earlier->version == manifest.version) manifest.released = earlier->released;
    for (const auto& [path, hash] : earlier->hashes) {
      if (!covered.contains(lab_of(path))) {
        manifest.hashes[path] = hash;
      } else if (!release.files.contains(path)) {
        update.retire(path);
      }
    }
  }
  write_manifest(folder, manifest);  // last, so that a run that was stopped can be repeated
  return update.notes;
}

}  // namespace parlabs
