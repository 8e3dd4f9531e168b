// What a released folder knows of itself: its version, and each file as it came.
#pragma once

#include <optional>

#include "classroom/release/tree.hpp"

namespace parlabs {

inline constexpr const char* manifest_file = ".parlabs/release.json";

struct Manifest {
  std::string version;                        // "0.1.0+<digest of the files>"
  std::string released;                       // in UTC, so that later ones sort later
  std::map<std::string, std::string> hashes;  // by path
};

struct Release {
  Manifest manifest;
  Tree files;
};

// Stamped with this program's version and the present time.
Release release_of(Tree files);

// All that a new folder gets: the files, the untouched starters and the manifest.
Tree tree_of(const Release& release);

// The release in that folder as it came, whatever was done in its starters since.
Release read_release(const fs::path& folder);

// None if the folder is no release. Throws Fault if the manifest is damaged.
std::optional<Manifest> read_manifest(const fs::path& folder);
void write_manifest(const fs::path& folder, const Manifest& manifest);

// "labs/lab03-dot" for a path inside that folder, and nothing for a file of the tools.
std::string lab_of(const std::string& path);

// For labs/<lab>/starter/<file>: where its untouched copy lies. None for any other path.
std::optional<std::string> pristine_path(const std::string& path);

// The same for all of a lab's starters. It exists only in a release.
fs::path pristine_folder(const fs::path& lab);

}  // namespace parlabs
