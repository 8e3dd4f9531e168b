// The only file that includes toml11, which is slow to compile and differs between versions.
#include <sstream>
#include <toml.hpp>

#include "course/toml.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"

namespace parlabs {
namespace {

constexpr std::size_t largest_file = 1 << 18;

template <class Location>
std::size_t line_of(const Location& location) {
  if constexpr (requires { location.first_line_number(); }) {
    return location.first_line_number();  // toml11 4
  } else {
    return location.line();
  }
}

Toml convert(const toml::value& value, const std::string& key, const std::string& path) {
  Toml node;
  node.key = key;
  node.place = path + ":" + std::to_string(line_of(value.location()));
  if (value.is_table()) {
    node.type = Toml::Type::table;
    for (const auto& [name, child] : value.as_table()) {
      node.children.push_back(convert(child, name, path));
    }
  } else if (value.is_array()) {
    node.type = Toml::Type::array;
    for (const auto& child : value.as_array()) node.children.push_back(convert(child, key, path));
  } else if (value.is_string()) {
    node.type = Toml::Type::text;
    node.text_value = toml::get<std::string>(value);
    std::erase(node.text_value, '\r');
  } else if (value.is_integer() || value.is_floating()) {
    node.type = Toml::Type::number;
    node.number_value = value.is_integer() ? value.as_integer() : value.as_floating();
  }
  return node;
}

}  // namespace

Toml read_toml(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw Fault(path.string() + " is missing");
  if (fs::file_size(path) > largest_file) throw Fault(path.string() + " is larger than 256 KB");
  const std::string text = read_file(path);
  if (text.find('\0') != std::string::npos) {
    throw Fault(path.string() + " is not plain text. Save it as UTF-8.");
  }
  std::istringstream stream(text);
  try {
    return convert(toml::parse(stream, path.string()), "the file", path.string());
  } catch (const toml::exception& error) {
    throw Fault(error.what());
  }
}

}  // namespace parlabs
