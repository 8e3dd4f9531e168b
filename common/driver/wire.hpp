// The byte formats in which the judge and a driver talk, through files in the run's folder.
//
// "calls", written by the judge. For each call: the function's name, the number of workers, the
// Network, and a counted list of argument blocks (one for all ranks, or one a rank), each a list
// of values.
//
// "settings", in its place for a program with its own main: one Settings, then its
// name and arguments. "stdin", if it is there, is rank 0's input.
//
// "record", appended to by the drivers. Each entry is a Header and then the fields that its Tag
// lists, in one write, so that the entries of different ranks and threads never mix.
//
// "keys", written by the judge: one Key for each process. A driver cuts its own off the end before
// any of the student's code runs, and seals its entries with it. So that code cannot add, change
// or drop an entry through the file.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "driver/value.hpp"

namespace parlabs::wire {

inline constexpr const char* folder_variable = "PARLABS_RUN";
// If set, the program prints to its own outputs, and can be started again.
inline constexpr const char* debugger_variable = "PARLABS_DEBUGGER";
// If set, the run-time libraries record traces.
inline constexpr const char* trace_variable = "PARLABS_TRACE";
inline constexpr const char* calls_file = "calls";
inline constexpr const char* settings_file = "settings";
inline constexpr const char* keys_file = "keys";
inline constexpr const char* record_file = "record";
inline constexpr const char* stdin_file = "stdin";
inline constexpr const char* stdout_file = "stdout";
inline constexpr const char* stderr_file = "stderr";

struct Settings {
  double cpu_seconds;
  bool captured;  // its printing goes to the two files above
  bool dry;       // see dry_run.hpp
  int workers;
};

enum class Tag : std::uint32_t {
  loaded,    // nothing; before the initialisers of the student's global variables
  started,   // nothing; after them
  began,     // nothing
  returned,  // the values; the size of the stdout file before and after the call
  finding,   // Kind, Severity, message, a counted list of sites
  measure,   // name, value, scope; then a site, if it is one line's share
  position,  // one site: where a thread was when the judge asked
  trace,     // name, bytes, a counted list of sites
};

struct Header {
  std::uint64_t seal;
  std::uint32_t size;  // of the fields that follow
  Tag tag;
  std::int32_t call;
  std::int32_t rank;
  std::uint32_t writer;  // the index of its key
  std::uint32_t number;  // among that writer's entries
};

using Key = std::array<std::uint64_t, 2>;

// Of a whole entry, leaving out the place of the seal itself.
inline std::uint64_t seal_of(std::string_view entry, const Key& key) {
  const std::hash<std::string_view> hash;
  const std::array words = {key[0], std::uint64_t{hash(entry.substr(sizeof(Header::seal)))},
                            key[1]};
  return hash({reinterpret_cast<const char*>(words.data()), sizeof(words)});
}

// Appends fields to anything with std::string's append(data, size).
template <class Buffer>
class Writer {
 public:
  explicit Writer(Buffer& buffer) : buffer_(buffer) {}

  template <Plain T>
  void put(const T& field) {
    buffer_.append(reinterpret_cast<const char*>(&field), sizeof(T));
  }
  void put_text(std::string_view text) {
    put<std::uint64_t>(text.size());
    buffer_.append(text.data(), text.size());
  }
  template <class Items>
  void put_array(const Items& items) {
    put<std::uint64_t>(items.size() * sizeof(typename Items::value_type));
    for (const auto& item : items) put(item);
  }
  void put_values(const std::vector<Value>& values) {
    put<std::uint32_t>(values.size());
    for (const Value& value : values) {
      put(value.element_size);
      put_text(value.bytes);
    }
  }

 private:
  Buffer& buffer_;
};

struct Malformed : std::runtime_error {
  Malformed() : std::runtime_error("the data between judge and driver is damaged") {}
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw Malformed();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  template <Plain T>
  T get() {
    T field;
    std::memcpy(&field, take(sizeof(T)).data(), sizeof(T));
    return field;
  }
  std::string_view get_text() { return take(get<std::uint64_t>()); }
  template <Plain T>
  std::vector<T> get_array() {
    std::vector<T> items;
    for (Reader array(get_text()); !array.done();) items.push_back(array.get<T>());
    return items;
  }
  std::vector<Value> get_values() {
    std::vector<Value> values;
    for (auto count = get<std::uint32_t>(); count > 0; --count) {
      Value& value = values.emplace_back();
      value.element_size = get<std::uint32_t>();
      value.bytes = get_text();
    }
    return values;
  }

 private:
  std::string_view rest_;
};

}  // namespace parlabs::wire
