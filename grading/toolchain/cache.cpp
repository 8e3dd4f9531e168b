#include "toolchain/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <map>
#include <mutex>

#include "process/child.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/guest.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

// A job has two entries. "<key>.read" lists the files that it read; the product and its log are
// named by the key and those files' stamps, so they are never seen with other headers.

namespace parlabs {
namespace {

// Each kind of entry is pruned by itself. A few gradings' programs would push out any other.
constexpr std::uint64_t passing_bytes = 320 << 20;
constexpr std::uint64_t lasting_bytes = 80 << 20;
constexpr std::string_view lasting_mark = "lasting-";
constexpr const char* lock_name = "lock";
constexpr std::size_t longest_log = 1 << 18;
constexpr std::size_t longest_rule = 1 << 22;

std::atomic<int> jobs{0};

// The time of the last change. Unlike the time of modification, no editor or archive sets it.
std::int64_t changed_at(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return 0;
  return status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
}

// A stamp must outlast the saving of an image, which keeps only whole seconds of a file's time.
// That is too coarse for what people edit, so those files go by their content.
std::string stamp_of(const fs::path& file) {
  constexpr off_t largest_edited = 4 << 20;
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return file.string() + '\n';
  if (file.string().starts_with("/usr/") || status.st_size > largest_edited) {
    return fmt::format("{}@{}+{}\n", file.string(), status.st_mtim.tv_sec, status.st_size);
  }
  return fmt::format("{}#{}\n", file.string(), hash_of(read_file(file, status.st_size)));
}

std::string key_of(const Job& job) {
  std::string identity = job.source_name + '\n' + hash_of(job.source);
  for (const Command& command : job.commands) {
    identity += stamp_of(command.words.front()) + joined(command.words, "\n") +
                joined(command.environment, "\n");
    if (command.sandbox) identity += "sandboxed";  // outside one, the source could read more
  }
  for (const fs::path& input : job.inputs) identity += stamp_of(input);
  for (const auto& [name, text] : job.headers) identity += name + '#' + hash_of(text);
  return std::string(job.lasting ? lasting_mark : "") + hash_of(identity);
}

std::string product_name(const std::string& key, const Words& files_read) {
  std::string identity = key;
  for (const std::string& file : files_read) identity += stamp_of(file);
  return std::string(key.starts_with(lasting_mark) ? lasting_mark : "") + hash_of(identity);
}

// The prerequisites of a make rule that lie outside the scratch folder.
Words files_in_rule(const std::string& rule, const fs::path& scratch) {
  Words files(1);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const bool escape = (rule[i] == '\\' && (rule[i + 1] == ' ' || rule[i + 1] == '#')) ||
                        (rule[i] == '$' && rule[i + 1] == '$');
    if (escape) {
      files.back() += rule[++i];
    } else if (std::isspace(static_cast<unsigned char>(rule[i])) != 0) {
      files.emplace_back();
    } else {
      files.back() += rule[i];
    }
  }
  const std::string copies = scratch / copies_folder;
  for (std::string& file : files) {
    if (file.starts_with(copies)) file.erase(0, copies.size());
  }
  std::erase_if(files, [&](const std::string& file) {
    return !file.starts_with('/') || file.ends_with(':') || file.starts_with(scratch.string());
  });
  return files;
}

// Threads that want the same product wait for the first of them.
std::mutex& mutex_for(const std::string& key) {
  static std::mutex table_mutex;
  static std::map<std::string, std::mutex> table;
  const std::lock_guard lock(table_mutex);
  return table[key];
}

// Marks an entry as used, by its log.
bool touch(const fs::path& file) {
  return utimensat(AT_FDCWD, file.c_str(), nullptr, 0) == 0;
}

// Held to take, store or prune, so that pruning never drops what a grader has just been handed.
FileLock lock_entries() {
  return FileLock(cache_folder() / lock_name);
}

// The first command that fails ends the job.
Exit run_commands(const Job& job, const fs::path& folder) {
  const auto put = [&folder](const std::string& name, const std::string& text) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
  };
  if (!job.source_name.empty()) put(job.source_name, job.source);
  for (const auto& [name, text] : job.headers) put(name, text);
  for (const Command& command : job.commands) {
    const Exit exit = run_process(command, folder, folder / "log", job.limits, {.folder = true});
    if (!exit.ok()) return exit;
  }
  return {};
}

// A copy belongs to the judge, whoever made the file.
void copy_product(const fs::path& from, const fs::path& to) {
  if (!fs::is_regular_file(fs::symlink_status(from))) throw Fault("the compiler wrote no file");
  const std::lock_guard lock(fork_mutex());
  fs::copy_file(from, to);
  fs::permissions(to, static_cast<fs::perms>(0755));
}

// Files and their sizes.
using ByLastUse = std::multimap<std::int64_t, std::pair<fs::path, std::uint64_t>>;

void cut_back(const ByLastUse& entries, std::uint64_t most) {
  std::uint64_t total = 0;
  for (const auto& [used, entry] : entries) total += entry.second;
  if (total <= most) return;
  std::error_code gone;
  for (const auto& [used, entry] : entries) {
    if (total <= most / 2) break;
    fs::remove_all(entry.first, gone);
    total -= entry.second;
  }
}

}  // namespace

fs::path cache_folder() {
  const Words chosen = tool_words("cache");
  fs::path folder = chosen.empty() ? build_folder() / "cache" : fs::absolute(chosen.front());
  std::error_code not_ours;  // the sandbox's probe then says what to do
  if (fs::create_directories(folder) || chosen.empty()) {
    fs::permissions(folder, fs::perms::owner_all, not_ours);
  }
  return folder;
}

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Product make(const Job& job) {
  const fs::path cache = cache_folder();
  const std::string key = key_of(job);
  const fs::path list = cache / (key + ".read");
  const std::lock_guard lock(mutex_for(key));

  std::string name = product_name(key, split(read_file(list), '\n'));
  if (const FileLock taking = lock_entries();
      fs::exists(cache / name) && touch(list) && touch(cache / (name + ".log"))) {
    return {cache / name, read_file(cache / (name + ".log"))};
  }

  ++jobs;
  const ScratchFolder scratch(scratch_parent(job.commands.front().sandbox));
  write_file(scratch / "log", "");
  const std::int64_t start = changed_at(scratch / "log");
  const Exit exit = run_commands(job, scratch.path());
  const std::string log = read_left_file(scratch / "log", longest_log);
  if (!exit.ok()) {
    require_space(scratch.path());
    return {std::nullopt, log, exit};
  }

  const Words files_read =
      files_in_rule(read_left_file(scratch / Job::dependencies, longest_rule), scratch.path());
  // What was made while a header changed serves this run alone, under a name of its own. So does
  // what came with a wrong list, as nvcc writes for a path that holds a quote.
  const bool settled = std::ranges::all_of(files_read, [start](const std::string& file) {
    const std::int64_t changed = changed_at(file);
    return changed != 0 && changed <= start;
  });
  name = settled ? product_name(key, files_read) : hash_of(scratch.path().string());
  const ScratchFolder entry(cache);
  copy_product(scratch / Job::product, entry / Job::product);
  write_file(entry / "log", log);
  write_file(entry / "list", joined(files_read, "\n"));
  const FileLock storing = lock_entries();
  fs::rename(entry / "log", cache / (name + ".log"));
  // Another process may have made it too, and its sandbox admits only that very file.
  if (!fs::exists(cache / name)) fs::rename(entry / Job::product, cache / name);
  fs::rename(entry / "list", list);
  return {cache / name, log};
}

int jobs_run() {
  return jobs;
}

void prune_cache() {
  const FileLock pruning = lock_entries();
  std::error_code gone;  // scratch folders come and go
  ByLastUse passing;
  ByLastUse lasting;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache_folder(), gone)) {
    const std::uint64_t size = entry.is_regular_file(gone) ? entry.file_size(gone) : 0;
    const std::string name = entry.path().filename();
    if (gone || name == lock_name) continue;
    const std::int64_t used =
        std::max(changed_at(entry.path()), changed_at(entry.path().string() + ".log"));
    (name.starts_with(lasting_mark) ? lasting : passing)
        .emplace(used, std::pair{entry.path(), size});
  }
  cut_back(passing, passing_bytes);
  cut_back(lasting, lasting_bytes);
}

}  // namespace parlabs
