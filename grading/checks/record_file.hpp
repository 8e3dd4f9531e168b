// The record as a file that the student's program could have written to: its keys, the entries
// that are genuine, and its growth during a run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "driver/wire.hpp"

namespace parlabs {

// Draws a key for each process of a run, and leaves them in its folder for the drivers to take.
std::vector<wire::Key> issue_keys(const std::filesystem::path& folder, int processes);

struct Entries {
  struct Entry {
    wire::Header header;
    std::string_view fields;
  };

  std::vector<Entry> genuine;  // up to the first that is forged, or a result that follows a gap
  bool damaged = false;        // there is such a one
};

Entries entries_of(std::string_view record, const std::vector<wire::Key>& keys);

// A Watch::progress that follows the record of a run.
class Progress {
 public:
  explicit Progress(std::filesystem::path record) : record_(std::move(record)) {}
  std::optional<std::uint64_t> operator()();

 private:
  std::filesystem::path record_;
  std::uint64_t offset_ = 0;
  std::uint64_t steps_ = 0;
  int initialising_ = 0;  // processes that are in the initialisers of the student's variables
  bool began_ = false;
};

}  // namespace parlabs
