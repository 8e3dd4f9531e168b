// Splits PTX text into tokens: names, .directives, numbers, strings and single marks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace parlabs::gpusim::syntax {

// With several files, clang ends a static name with a mark of its file, but not everywhere alike.
std::string_view without_file_mark(std::string_view name);

// Every method throws Malformed, with the line, if the text is not what it expects.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  std::string_view peek() const { return current_; }  // empty at the end
  bool at_directive() const { return current_.starts_with('.'); }
  bool at_number() const;

  std::string_view take();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::string name();  // without a file's mark
  std::uint64_t integer();

  [[noreturn]] void fail(const std::string& expected) const;

 private:
  void skip_blanks();
  void advance();

  std::string_view text_;
  std::size_t next_ = 0;
  std::string_view current_;
};

}  // namespace parlabs::gpusim::syntax
