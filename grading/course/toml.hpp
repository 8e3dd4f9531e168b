// A TOML file as a tree whose errors name the file and the line.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace parlabs {

// Every accessor throws Fault if the value is missing or of another type.
struct Toml {
  enum class Type { table, array, text, number, other };

  Type type = Type::other;
  std::string key{};
  std::string place{};  // "path:line"
  std::string text_value{};
  double number_value = 0;
  std::vector<Toml> children{};

  bool has(std::string_view name) const;
  const Toml& operator[](std::string_view name) const;

  const std::string& text() const;
  double number() const;
  int count() const;  // a whole number, 0 or more

  // These four are empty where the key is absent.
  std::string optional_text(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;
  const std::vector<Toml>& items(std::string_view name) const;    // of a list
  const std::vector<Toml>& entries(std::string_view name) const;  // of a table

  // A mistyped key must not silently drop a budget.
  void allow_only(std::initializer_list<std::string_view> names) const;

  [[noreturn]] void reject(const std::string& reason) const;
};

Toml read_toml(const std::filesystem::path& path);

// A table of texts, numbers, lists and tables, as one line for each value, in order.
std::string toml_text(const Toml& table);

}  // namespace parlabs
