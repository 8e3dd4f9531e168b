// Sorts a download's files out among the students, by each platform's way of naming them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "classroom/batch/student.hpp"
#include "classroom/batch/unpack.hpp"

namespace parlabs::batch {

struct Upload {
  Entry entry;               // as the student named it
  std::int64_t attempt = 0;  // higher is later
  std::int64_t serial = 0;   // orders the uploads of one name within an attempt
  std::string submitted_at{};
  std::string late{};
};

// Of a file that the instructor has put in place of the student's.
inline constexpr std::int64_t fix_attempt = INT64_MAX;

struct HandIn {
  Identity identity;
  std::vector<Upload> uploads{};
  Words superseded{};  // attempts that the download tells of, but does not hold
  Words notes{};
};

struct Download {
  std::map<std::string, HandIn> hand_ins;  // by the student's label
  Words strays;                            // what belongs to nobody, a sentence each
};

// How much to keep of a file in which a platform describes the hand-ins; 0 for any other.
std::uint64_t metadata_bytes(const std::string& name);

// `lab_files` are the names that a student hands in.
Download sort_out(const std::vector<Entry>& entries, const Words& lab_files);

}  // namespace parlabs::batch
