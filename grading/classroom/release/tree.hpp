// A set of files in memory, and how it gets onto a disk or into an archive.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace parlabs {

namespace fs = std::filesystem;

// Bytes by relative path. A file that begins with #! is written as executable.
using Tree = std::map<std::string, std::string>;

// Throws Fault if the file cannot be read, where read_file() would give nothing.
std::string read_whole(const fs::path& file);

// Whether a path that a file names leads nowhere but into the folder that it starts from.
bool stays_inside(const std::string& path);

// Adds the files of `more`, inside `folder`.
void add_tree(Tree& tree, const std::string& folder, const Tree& more);

// A reader sees the old file or the new one, whenever this is stopped. Makes the folders too.
void put_file(const fs::path& path, const std::string& bytes);

// Leaves alone the files that are already right, so that nothing is compiled again for them.
void put_tree(const fs::path& folder, const Tree& tree);

enum class ArchiveFormat { zip, tar };

std::string archive_of(const Tree& tree, ArchiveFormat format);

// Replaces each @NAME@ of a template.
std::string filled(std::string text, const std::map<std::string, std::string>& values);

}  // namespace parlabs
