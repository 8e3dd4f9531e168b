// Finds the line of the student's file behind an address in their program.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace parlabs {

using Lines = std::map<std::uint32_t, int>;

// For each offset into the program's image: the innermost line of the source, looking outwards
// through inlined calls, or 0 if the code comes from elsewhere. The program may be hostile, and
// there are no lines if it cannot be read.
Lines lines_at(const std::set<std::uint32_t>& offsets, const std::filesystem::path& program,
               const std::string& source_name);

}  // namespace parlabs
