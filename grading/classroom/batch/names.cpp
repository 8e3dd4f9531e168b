#include "classroom/batch/names.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "classroom/batch/pattern.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/unicode.hpp"

namespace parlabs::batch {
namespace {

constexpr std::size_t longest_file_name = 100;

std::string normalized(utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*),
                       const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

bool is_in_word(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool is_blank(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  bool valid = true;
  for_each_character(bytes, [&](int code, std::string_view) { valid = valid && code >= 0; });
  return valid;
}

std::string to_utf8(std::string bytes, const std::string& encoding) {
  if (encoding.empty() || is_utf8(bytes)) return bytes;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (converter == reinterpret_cast<iconv_t>(-1)) {
    throw Fault("there is no encoding named " + encoding + "; `iconv --list` shows them");
  }
  std::string text(4 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  return unread == 0 ? text.substr(0, text.size() - room) : bytes;
}

std::string readable(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](int code, std::string_view character) {
    if (code < 0) {
      text += fmt::format("%{:02X}", static_cast<unsigned char>(character.front()));
    } else {
      text += is_blank(code) ? " " : character;
    }
  });
  return trimmed(normalized(utf8proc_NFC, text));
}

bool is_garbled(const std::string& name) {
  static const Pattern escaped("%[89A-F][0-9A-F]");
  return escaped.find_in(name).has_value();
}

std::string folded(std::string_view bytes) {
  return trimmed(normalized(utf8proc_NFKC_Casefold, readable(bytes)));
}

Words words_of(std::string_view bytes) {
  Words words(1);
  for_each_character(folded(bytes), [&](int code, std::string_view character) {
    if (is_in_word(code)) {
      words.back() += character;
    } else {
      words.emplace_back();
    }
  });
  std::erase(words, "");
  return words;
}

bool mentions(std::string_view text, std::string_view phrase) {
  const auto spaced = [](std::string_view bytes) {
    return ' ' + joined(words_of(bytes), " ") + ' ';
  };
  return contains(spaced(text), spaced(phrase));
}

std::string file_name_for(const std::string& name) {
  std::string file;
  for_each_character(readable(name), [&](int code, std::string_view character) {
    if (file.size() >= longest_file_name) return;
    if (is_in_word(code) || (code == '-' && !file.empty())) {
      file += character;
    } else if (!file.empty() && file.back() != '_') {
      file += '_';
    }
  });
  if (file.ends_with('_')) file.pop_back();
  return file.empty() ? "student" : file;
}

}  // namespace parlabs::batch
