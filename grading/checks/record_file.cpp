#include "checks/record_file.hpp"

#include <fcntl.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "process/fault.hpp"
#include "process/files.hpp"

namespace parlabs {

std::vector<wire::Key> issue_keys(const fs::path& folder, int processes) {
  std::vector<wire::Key> keys(processes);
  std::string bytes;
  for (wire::Key& key : keys) {
    if (getentropy(&key, sizeof(key)) != 0) throw Fault("this machine gives no random numbers");
    wire::Writer(bytes).put(key);
  }
  write_file(folder / wire::keys_file, bytes);
  return keys;
}

Entries entries_of(std::string_view record, const std::vector<wire::Key>& keys) {
  Entries entries;
  std::vector<std::set<std::uint32_t>> numbers(keys.size());
  while (record.size() >= sizeof(wire::Header)) {
    const auto header = wire::Reader(record).get<wire::Header>();
    const std::string_view entry = record.substr(0, sizeof(header) + header.size);
    const bool known = header.writer < keys.size();
    if (known && entry.size() < sizeof(header) + header.size) break;  // its writer was killed
    entries.damaged = !known || header.seal != wire::seal_of(entry, keys[header.writer]) ||
                      !numbers[header.writer].insert(header.number).second;
    if (entries.damaged) break;
    entries.genuine.push_back({header, entry.substr(sizeof(header))});
    record.remove_prefix(entry.size());
  }

  std::vector<std::uint32_t> first_missing(keys.size());
  for (std::size_t writer = 0; writer < keys.size(); ++writer) {
    while (numbers[writer].contains(first_missing[writer])) ++first_missing[writer];
  }
  const auto after_gap = std::ranges::find_if(entries.genuine, [&](const Entries::Entry& entry) {
    return entry.header.tag == wire::Tag::returned &&
           entry.header.number > first_missing[entry.header.writer];
  });
  entries.damaged = entries.damaged || after_gap != entries.genuine.end();
  entries.genuine.erase(after_gap, entries.genuine.end());
  return entries;
}

// It trusts what it reads: false progress only leaves a run to its limit on the whole.
std::optional<std::uint64_t> Progress::operator()() {
  constexpr int most_entries_a_look = 20'000;
  const int file = open(record_.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  wire::Header header{};
  for (int count = 0; count < most_entries_a_look &&
                      pread(file, &header, sizeof(header), offset_) == sizeof(header);
       ++count) {
    offset_ += sizeof(header) + header.size;
    if (header.tag == wire::Tag::loaded) ++initialising_;
    if (header.tag == wire::Tag::started) --initialising_;
    began_ = began_ || header.tag == wire::Tag::began;
    if (header.tag <= wire::Tag::returned) ++steps_;
  }
  close(file);
  return began_ || initialising_ > 0 ? std::optional(steps_) : std::nullopt;
}

}  // namespace parlabs
