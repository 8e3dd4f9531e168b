#include "driver/record.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

#include "driver/wire.hpp"

namespace parlabs::record {
namespace {

constexpr std::size_t longest_message = 1024;
constexpr std::size_t longest_label = 256;
constexpr std::size_t longest_path = 400;
constexpr std::size_t most_sites = 8;

int descriptor = -1;
wire::Key key{};
std::uint32_t key_index = 0;
std::atomic<std::uint32_t> entries{0};
int current_call = -1;
int current_rank = 0;
bool call_is_open = false;
bool traced = false;
std::atomic<void (*)()> last_trace{nullptr};
std::uint64_t printed_before_call = 0;

// Large enough for any entry within the limits above.
class FixedBuffer {
 public:
  void append(const char* data, std::size_t size) {
    std::copy_n(data, size, bytes_.data() + size_);
    size_ += size;
  }
  char* data() { return bytes_.data(); }
  std::size_t size() const { return size_; }

 private:
  std::array<char, 8192> bytes_;
  std::size_t size_ = 0;
};

template <class Buffer = FixedBuffer, class Fill>
void append_entry(wire::Tag tag, Fill fill) {
  Buffer buffer;
  wire::Writer writer(buffer);
  writer.put(wire::Header{});
  fill(writer);
  const std::uint32_t size = buffer.size() - sizeof(wire::Header);
  const auto overwrite_start = [&buffer](const auto& field) {
    std::copy_n(reinterpret_cast<const char*>(&field), sizeof(field), buffer.data());
  };
  overwrite_start(wire::Header{0, size, tag, current_call, current_rank, key_index, entries++});
  overwrite_start(wire::seal_of({buffer.data(), buffer.size()}, key));
  // A raw system call, because a sanitizer's write() takes locks that its reports already hold.
  if (syscall(SYS_write, descriptor, buffer.data(), buffer.size()) < 0) abandon();
}

template <class Buffer>
void put_site(wire::Writer<Buffer>& writer, const Site& site) {
  writer.put_text(site.note.substr(0, longest_label));
  writer.put(site.stack);
  writer.put_text(site.file.substr(site.file.size() - std::min(site.file.size(), longest_path)));
  writer.put(site.line);
}

void append_measure(std::string_view name, double value, std::string_view scope, const Site* site) {
  append_entry(wire::Tag::measure, [&](auto& writer) {
    writer.put_text(name.substr(0, longest_label));
    writer.put(value);
    writer.put_text(scope.substr(0, longest_label));
    if (site != nullptr) put_site(writer, *site);
  });
}

int open_file(const char* name, int flags) {
  const std::string path = path_of(name);
  const int file = ::open(path.c_str(), flags | O_CLOEXEC, 0600);
  if (file < 0) {
    std::perror(path.c_str());
    abandon();
  }
  return file;
}

int open_to_append(const char* name) {
  return open_file(name, O_WRONLY | O_APPEND | O_CREAT);
}

void take_key() {
  const int file = open_file(wire::keys_file, O_RDWR);
  flock(file, LOCK_EX);
  const off_t rest = lseek(file, -off_t{sizeof(key)}, SEEK_END);
  if (read(file, &key, sizeof(key)) != sizeof(key) || ftruncate(file, rest) != 0) abandon();
  key_index = rest / sizeof(key);
  close(file);
}

void redirect(int stream, const char* name) {
  const int file = open_to_append(name);
  dup2(file, stream);
  close(file);
}

std::uint64_t printed_so_far() {
  std::cout.flush();
  std::fflush(stdout);
  return lseek(STDOUT_FILENO, 0, SEEK_END);
}

void write_last_trace() {
  void (*const write)() = last_trace.exchange(nullptr);
  if (write == nullptr) return;
  sigset_t crashes;
  sigemptyset(&crashes);
  for (const int crash : {SIGSEGV, SIGBUS, SIGABRT}) {
    struct sigaction action {};
    action.sa_handler = [](int) { abandon(); };
    sigaction(crash, &action, nullptr);
    sigaddset(&crashes, crash);
  }
  pthread_sigmask(SIG_UNBLOCK, &crashes, nullptr);
  write();
}

}  // namespace

std::string path_of(const char* name) {
  const char* folder = std::getenv(wire::folder_variable);
  return std::string(folder != nullptr ? folder : ".") + "/" + name;
}

bool open(bool captured) {
  take_key();
  traced = std::getenv(wire::trace_variable) != nullptr;
  descriptor = open_to_append(wire::record_file);
  if (captured) {
    redirect(STDOUT_FILENO, wire::stdout_file);
    redirect(STDERR_FILENO, wire::stderr_file);
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // what was printed before a crash is kept
  append_entry(wire::Tag::loaded, [](auto&) {});
  return key_index == 0;
}

void finding(Kind kind, Severity severity, std::string_view message, std::span<const Site> sites) {
  append_entry(wire::Tag::finding, [&](auto& writer) {
    writer.put(kind);
    writer.put(severity);
    writer.put_text(message.substr(0, longest_message));
    sites = sites.first(std::min(sites.size(), most_sites));
    writer.put(static_cast<std::uint32_t>(sites.size()));
    for (const Site& site : sites) put_site(writer, site);
  });
}

void abandon() {
  write_last_trace();
  syscall(SYS_exit_group, EXIT_FAILURE);  // skips the sanitizers' and SimGrid's exit handlers
  __builtin_unreachable();
}

void measure(std::string_view name, double value, std::string_view scope) {
  append_measure(name, value, scope, nullptr);
}

void measure_line(std::string_view name, double value, const Site& site, std::string_view scope) {
  append_measure(name, value, scope, &site);
}

bool is_traced() {
  return traced;
}

void trace(std::string_view name, std::string_view bytes, std::span<const Site> sites) {
  append_entry<std::string>(wire::Tag::trace, [&](auto& writer) {
    writer.put_text(name);
    writer.put_text(bytes);
    writer.put(static_cast<std::uint32_t>(sites.size()));
    for (const Site& site : sites) put_site(writer, site);
  });
}

void trace_at_stop(void (*write)()) {
  last_trace = write;
}

void started() {
  append_entry(wire::Tag::started, [](auto&) {});
}

void began(int call, int rank) {
  current_call = call;
  current_rank = rank;
  call_is_open = true;
  printed_before_call = printed_so_far();
  append_entry(wire::Tag::began, [](auto&) {});
}

void returned(const std::vector<Value>& results) {
  call_is_open = false;
  append_entry<std::string>(wire::Tag::returned, [&](auto& writer) {
    writer.put_values(results);
    writer.put(printed_before_call);
    writer.put(printed_so_far());
  });
}

void position() {
  append_entry(wire::Tag::position,
               [](auto& writer) { put_site(writer, {.stack = current_stack()}); });
  write_last_trace();
}

bool inside_call() {
  return call_is_open;
}

}  // namespace parlabs::record
