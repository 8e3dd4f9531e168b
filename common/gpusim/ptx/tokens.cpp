#include "gpusim/ptx/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "gpusim/ptx/types.hpp"

namespace parlabs::gpusim::syntax {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || c == '%';
}

}  // namespace

std::string_view without_file_mark(std::string_view name) {
  for (const std::string_view mark : {"__intern__", "__static__"}) {
    const std::size_t start = name.rfind(mark);
    if (name.starts_with("_Z") && start != std::string_view::npos &&
        name.find_first_not_of("0123456789abcdef_", start + mark.size()) ==
            std::string_view::npos) {
      return name.substr(0, start);
    }
  }
  return name;
}

Tokens::Tokens(std::string_view text) : text_(text) {
  advance();
}

bool Tokens::at_number() const {
  return !current_.empty() && is_digit(current_.front());
}

std::string_view Tokens::take() {
  if (current_.empty()) fail("more text");
  const std::string_view taken = current_;
  advance();
  return taken;
}

bool Tokens::accept(std::string_view token) {
  if (current_ != token) return false;
  advance();
  return true;
}

void Tokens::expect(std::string_view token) {
  if (!accept(token)) fail(std::string(token));
}

std::string Tokens::name() {
  if (current_.empty() || at_number() || !is_name_character(current_.front())) fail("a name");
  return std::string(without_file_mark(take()));
}

std::uint64_t Tokens::integer() {
  std::string_view digits = current_;
  if (digits.ends_with('U')) digits.remove_suffix(1);
  int base = digits.starts_with('0') ? 8 : 10;
  if (digits.size() > 2 && base == 8 && !is_digit(digits[1])) {
    base = std::tolower(digits[1]) == 'b' ? 2 : 16;  // 0x, and the bits of a real after 0f or 0d
    digits.remove_prefix(2);
  }
  std::uint64_t value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, value, base);
  if (error != std::errc() || end != last) fail("an integer");
  advance();
  return value;
}

void Tokens::fail(const std::string& expected) const {
  const auto line = 1 + std::count(text_.begin(), text_.begin() + next_, '\n');
  throw Malformed("line " + std::to_string(line) + ": expected " + expected + ", found " +
                  (current_.empty() ? "the end" : std::string(current_.substr(0, 40))));
}

void Tokens::skip_blanks() {
  while (true) {
    next_ = std::min(text_.find_first_not_of(" \t\r\n", next_), text_.size());
    const std::string_view opening = text_.substr(next_, 2);
    if (opening != "//" && opening != "/*") return;
    const std::string_view closing = opening == "//" ? "\n" : "*/";
    const std::size_t end = text_.find(closing, next_ + 2);
    next_ = end == std::string_view::npos ? text_.size() : end + closing.size();
  }
}

void Tokens::advance() {
  skip_blanks();
  const std::string_view rest = text_.substr(next_);
  std::size_t length = std::min<std::size_t>(1, rest.size());
  if (rest.starts_with('"')) {
    while (length < rest.size() && rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
    length = std::min(length + 1, rest.size());
  } else if (!rest.empty() && (rest[0] == '.' || is_name_character(rest[0]))) {
    while (length < rest.size()) {
      if (rest.substr(length, 2) == "::") {
        length += 2;
      } else if (is_name_character(rest[length]) || (rest[length] == '.' && is_digit(rest[0]))) {
        ++length;
      } else {
        break;
      }
    }
  }
  current_ = rest.substr(0, length);
  next_ += length;
}

}  // namespace parlabs::gpusim::syntax
