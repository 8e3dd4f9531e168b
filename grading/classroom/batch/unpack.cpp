#include "classroom/batch/unpack.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <fstream>
#include <memory>
#include <set>

#include "classroom/batch/pattern.hpp"
#include "process/fault.hpp"
#include "process/interrupt.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

constexpr std::size_t longest_path = 1024;

bool is_litter(const std::string& name) {
  return name == "__MACOSX" || name.starts_with("._") || name == ".DS_Store" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

// Keeps what is wanted, and of the rest enough to show who handed it in: a class of whole course
// folders holds hundreds of thousands of files.
class Listing {
 public:
  void add(Entry entry) {
    if (!entry.escapes) {
      if (!shared_) shared_ = entry.path;
      // A folder's own entry says nothing of how deep the folders around the class go.
      const auto [shared_end, rest] = std::ranges::mismatch(*shared_, entry.path);
      if (shared_end != shared_->end() && shared_end->empty()) {
        if (rest != entry.path.end()) shared_ = entry.path;
      } else {
        shared_->erase(shared_end, shared_->end());
      }
    }
    if (!entry.file.empty() || !entry.problem.empty()) return wanted_.push_back(std::move(entry));
    entry.path.resize(std::min(entry.path.size(), shared_->size() + levels_listed));
    unwanted_.insert(std::move(entry.path));
  }

  std::vector<Entry> sorted() && {
    for (const Words& path : unwanted_) wanted_.push_back({path});
    std::ranges::stable_sort(wanted_, {}, &Entry::path);
    return std::move(wanted_);
  }

 private:
  static constexpr std::size_t levels_listed = 3;

  std::optional<Words> shared_;  // what all paths so far begin with
  std::vector<Entry> wanted_;
  std::set<Words> unwanted_;
};

void walk(const fs::path& folder, const Words& path, const Unpacking& how, const fs::path& skipped,
          Listing& listing) {
  throw_if_interrupted();
  std::error_code error;
  const fs::directory_iterator items(folder, error);
  if (error && path.empty()) throw Fault("cannot read " + folder.string() + ": " + error.message());
  if (error) return listing.add({path, {}, "cannot be read: " + error.message()});
  for (const fs::directory_entry& item : items) {
    Entry entry{path};
    const std::string name = readable(to_utf8(item.path().filename(), how.encoding));
    if (is_litter(name)) continue;
    entry.path.push_back(name);
    const fs::file_status status = item.symlink_status(error);
    if (fs::is_directory(status)) {
      if (fs::equivalent(item, skipped, error)) continue;
      if (name != ".git") walk(item, entry.path, how, skipped, listing);
      entry.path.emplace_back();
    } else if (how.bytes_wanted(name) > 0 || (fs::is_symlink(status) && path.empty())) {
      if (!fs::is_regular_file(status)) {
        entry.problem = not_a_file;
      } else if (access(item.path().c_str(), R_OK) != 0) {
        entry.problem = "cannot be read";
      } else {
        entry.file = item;
      }
    }
    listing.add(std::move(entry));
  }
}

// libarchive gives names in the locale's character set.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

std::string cannot_unpack(archive* reader) {
  const char* reason = archive_error_string(reader);
  return "cannot be unpacked: " + readable(reason != nullptr ? reason : "it is damaged");
}

Entry entry_named(std::string name) {
  std::ranges::replace(name, '\\', '/');  // as some Windows tools write it
  const bool absolute = name.starts_with('/') || name.find(":/") == 1;
  Entry entry;
  for (const std::string& piece : split(name, '/')) {
    entry.escapes = absolute || piece == "..";
    if (entry.escapes) {
      entry.problem = "holds a path that leaves its folder, " + readable(name);
      return entry;
    }
    if (!piece.empty() && piece != ".") entry.path.push_back(readable(piece));
  }
  return entry;
}

void charge(Allowance& allowance, std::int64_t bytes, std::int64_t entries) {
  if (bytes < 0 || bytes > allowance.bytes || entries > allowance.entries) {
    throw Fault(fmt::format("unpacks to more than the limit of {}", allowance.stated));
  }
  allowance.bytes -= bytes;
  allowance.entries -= entries;
}

// Returns how many bytes it copied. A header may understate them.
std::int64_t copy_data(archive* reader, std::uint64_t most, const fs::path& file, Entry& entry) {
  std::ofstream copy(file, std::ios::binary);
  std::array<char, 1 << 16> chunk;
  std::int64_t copied = 0;
  for (la_ssize_t size = 1; size > 0 && most > 0; most -= size, copied += size) {
    size = archive_read_data(reader, chunk.data(), std::min<std::uint64_t>(chunk.size(), most));
    if (size < 0) {
      entry.problem = cannot_unpack(reader);
      return copied;
    }
    copy.write(chunk.data(), size);
  }
  if (!copy.flush())
    throw Fault("cannot be unpacked, since " + file.string() + " cannot be written");
  entry.file = file;
  return copied;
}

}  // namespace

std::optional<std::string> archive_stem(const std::string& name) {
  // A download's counter may stand inside a double ending, as in lab03.tar-1.gz.
  static const Pattern ending(
      "\\.(zip|7z|rar|tgz|tar|tar(-[0-9]+| ?\\([0-9]+\\))?\\.(gz|bz2|xz|zst))$");
  const auto match = ending.find_in(name);
  if (!match) return std::nullopt;
  return match->before + match->groups[2];
}

std::vector<Entry> list_folder(const fs::path& folder, const Unpacking& how,
                               const fs::path& skipped) {
  Listing listing;
  walk(folder, {}, how, skipped, listing);
  return std::move(listing).sorted();
}

std::vector<Entry> list_archive(const fs::path& file, const Unpacking& how, const fs::path& scratch,
                                Allowance& allowance) {
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
  archive* const reader = owner.get();
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader);
  }
  if (archive_read_open_filename(reader, file.c_str(), 1 << 16) != ARCHIVE_OK) {
    throw Fault(cannot_unpack(reader));
  }
  Listing listing;
  for (;;) {
    throw_if_interrupted();
    archive_entry* header = nullptr;
    std::string name;
    {
      const Utf8Locale locale;
      const int status = archive_read_next_header(reader, &header);
      if (status == ARCHIVE_EOF) return std::move(listing).sorted();
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw Fault(cannot_unpack(reader));
      if (archive_entry_pathname(header) == nullptr) throw Fault(cannot_unpack(reader));
      name = archive_entry_pathname(header);
    }
    if (name.size() > longest_path) throw Fault("holds a path of more than 1,024 bytes");
    const std::int64_t declared = archive_entry_size(header);
    charge(allowance, declared, 1);

    Entry entry = entry_named(to_utf8(name, how.encoding));
    if (!entry.escapes) {
      if (entry.path.empty() || std::ranges::any_of(entry.path, is_litter)) continue;
      if (archive_entry_filetype(header) == AE_IFDIR || name.ends_with('\\')) {
        entry.path.emplace_back();
      } else if (const std::uint64_t wanted = how.bytes_wanted(entry.path.back()); wanted > 0) {
        if (archive_entry_filetype(header) != AE_IFREG) {
          entry.problem = not_a_file;
        } else {
          const fs::path copy = scratch / std::to_string(allowance.entries);
          const std::int64_t copied = copy_data(reader, wanted, copy, entry);
          charge(allowance, std::max<std::int64_t>(copied - declared, 0), 0);
        }
      }
    }
    listing.add(std::move(entry));
  }
}

}  // namespace parlabs::batch
