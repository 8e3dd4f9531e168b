// Lists folders and archives alike. No name in an archive ever becomes a path on the disk.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "classroom/batch/names.hpp"
#include "process/files.hpp"

namespace parlabs::batch {

struct Entry {
  Words path;             // readable; a folder's ends in an empty name
  fs::path file{};        // holds its bytes, if it is wanted
  std::string problem{};  // why it is wanted but has no file
  bool escapes = false;   // the path then stops where it turns outward, and `problem` has it whole
};

inline constexpr const char* not_a_file = "is a link, not a file";

struct Unpacking {
  // How much to keep of a file with this name. What is unwanted is listed only near the top.
  std::function<std::uint64_t(const std::string& name)> bytes_wanted;
  std::string encoding{};
};

// What is left to unpack. Nested archives draw on one allowance.
struct Allowance {
  std::int64_t bytes;
  std::int64_t entries;
  const char* stated;
};

inline constexpr Allowance for_a_student{1'000'000'000, 100'000, "1 GB or 100,000 files"};
inline constexpr Allowance for_a_download{50'000'000'000, 5'000'000, "50 GB or 5,000,000 files"};

// The name without its ending, if that is an archive's.
std::optional<std::string> archive_stem(const std::string& name);

// Follows no link, and leaves out the folder `skipped`.
std::vector<Entry> list_folder(const fs::path& folder, const Unpacking& how,
                               const fs::path& skipped = {});

// Copies what is wanted into `scratch`. Throws Fault if the archive is damaged or too large; the
// message follows the archive's name.
std::vector<Entry> list_archive(const fs::path& archive, const Unpacking& how,
                                const fs::path& scratch, Allowance& allowance);

}  // namespace parlabs::batch
