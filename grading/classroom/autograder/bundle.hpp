// What an instructor uploads to an autograding platform, for one lab.
#pragma once

#include "classroom/release/tree.hpp"
#include "course/course.hpp"

namespace parlabs {

// In a bundle's folder. Its first line names the platform and the lab, and the others the files.
inline constexpr const char* bundle_mark = ".parlabs-bundle";

// `platform` is one of platform_names. Only a platform that keeps its bundles private gets the
// key and the secret seed, and no image that is built from a bundle holds either but Gradescope's.
// `image` is the name that the bundle calls its image by, and may be empty.
Tree bundle_for(const std::string& platform, const Course& course, const fs::path& lab,
                const std::string& image);

// Throws Fault unless the folder is new, empty or an earlier bundle of the same lab and platform.
void require_room_for_bundle(const fs::path& folder, const Tree& bundle);

// Leaves nothing of an earlier bundle.
void write_bundle(const fs::path& folder, const Tree& bundle);

}  // namespace parlabs
