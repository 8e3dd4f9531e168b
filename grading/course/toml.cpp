#include "course/toml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

const Toml& require(const Toml& value, Toml::Type type, const std::string& described) {
  if (value.type != type) value.reject("`" + value.key + "` must be " + described);
  return value;
}

const std::vector<Toml> none;

std::string value_text(const Toml& value) {
  if (value.type == Toml::Type::number) return fmt::format("{}", value.number());
  if (value.type != Toml::Type::array) {
    return nlohmann::json(value.text()).dump();  // a JSON string is a TOML string
  }
  std::vector<std::string> items;
  for (const Toml& item : value.children) items.push_back(value_text(item));
  return "[" + joined(items, ", ") + "]";
}

void add_lines(const Toml& table, const std::string& prefix, std::vector<std::string>& lines) {
  for (const Toml& child : table.children) {
    if (child.type == Toml::Type::table) {
      add_lines(child, prefix + child.key + ".", lines);
    } else {
      lines.push_back(prefix + child.key + " = " + value_text(child) + "\n");
    }
  }
}

}  // namespace

std::string toml_text(const Toml& table) {
  std::vector<std::string> lines;
  add_lines(table, "", lines);
  std::ranges::sort(lines);
  return joined(lines, "");
}

bool Toml::has(std::string_view name) const {
  require(*this, Type::table, "a table");
  return std::ranges::find(children, name, &Toml::key) != children.end();
}

const Toml& Toml::operator[](std::string_view name) const {
  if (!has(name)) reject("`" + std::string(name) + "` is missing");
  return *std::ranges::find(children, name, &Toml::key);
}

const std::string& Toml::text() const {
  return require(*this, Type::text, "text in quotes").text_value;
}

double Toml::number() const {
  if (!std::isfinite(number_value)) reject("`" + key + "` must be finite");
  return require(*this, Type::number, "a number").number_value;
}

int Toml::count() const {
  const double value = number();
  if (value < 0 || value > 1e6 || value != std::floor(value)) {
    reject("`" + key + "` must be a whole number from 0 to 1000000");
  }
  return static_cast<int>(value);
}

std::string Toml::optional_text(std::string_view name) const {
  return has(name) ? (*this)[name].text() : "";
}

std::vector<std::string> Toml::texts(std::string_view name) const {
  std::vector<std::string> all;
  for (const Toml& item : items(name)) all.push_back(item.text());
  return all;
}

const std::vector<Toml>& Toml::items(std::string_view name) const {
  return has(name) ? require((*this)[name], Type::array, "a list").children : none;
}

const std::vector<Toml>& Toml::entries(std::string_view name) const {
  return has(name) ? require((*this)[name], Type::table, "a table").children : none;
}

void Toml::allow_only(std::initializer_list<std::string_view> names) const {
  for (const Toml& child : require(*this, Type::table, "a table").children) {
    if (std::ranges::find(names, child.key) != names.end()) continue;
    child.reject("unknown key `" + child.key + "`; the keys here are " +
                 joined({names.begin(), names.end()}, ", "));
  }
}

void Toml::reject(const std::string& reason) const {
  throw Fault(place + ": " + reason);
}

}  // namespace parlabs
