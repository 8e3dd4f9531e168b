#include "classroom/release/tree.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <ctime>
#include <memory>

#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/replace.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

bool is_script(const std::string& bytes) {
  return bytes.starts_with("#!");
}

la_ssize_t append_to_string(archive* /*writer*/, void* bytes, const void* more, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string read_whole(const fs::path& file) {
  if (!fs::is_regular_file(file) || access(file.c_str(), R_OK) != 0) {
    throw Fault(file.string() + " is missing, or cannot be read");
  }
  return read_file(file);
}

bool stays_inside(const std::string& path) {
  return !path.empty() && path[0] != '/' && !contains("/" + path + "/", "/../");
}

void add_tree(Tree& tree, const std::string& folder, const Tree& more) {
  for (const auto& [path, bytes] : more) tree[fs::path(folder) / path] = bytes;
}

void put_file(const fs::path& path, const std::string& bytes) {
  replace_whole(path, bytes, {.executable = is_script(bytes)});
}

void put_tree(const fs::path& folder, const Tree& tree) {
  for (const auto& [path, bytes] : tree) put_file(folder / path, bytes);
}

std::string archive_of(const Tree& tree, ArchiveFormat format) {
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t result) {
    if (result >= ARCHIVE_WARN) return;
    throw Fault(std::string("cannot write an archive: ") + archive_error_string(writer.get()));
  };
  check(format == ArchiveFormat::zip ? archive_write_set_format_zip(writer.get())
                                     : archive_write_set_format_gnutar(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &bytes, nullptr, append_to_string, nullptr));
  for (const auto& [path, contents] : tree) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (is_script(contents) ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size()));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), contents.data(), contents.size()));
  }
  check(archive_write_close(writer.get()));
  return bytes;
}

std::string filled(std::string text, const std::map<std::string, std::string>& values) {
  for (std::size_t at = 0; (at = text.find('@', at)) != std::string::npos;) {
    const std::size_t end = text.find('@', at + 1);
    const auto value =
        end == std::string::npos ? values.end() : values.find(text.substr(at + 1, end - at - 1));
    if (value == values.end()) {
      ++at;
    } else {
      text.replace(at, end - at + 1, value->second);
      at += value->second.size();
    }
  }
  return text;
}

}  // namespace parlabs
