// Bytes that should be UTF-8.
#pragma once

#include <utf8proc.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace parlabs {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Returns whether there was one.
inline bool drop_byte_order_mark(std::string& text) {
  if (!text.starts_with(byte_order_mark)) return false;
  text.erase(0, byte_order_mark.size());
  return true;
}

// Calls visit(code point, its bytes). The code point is negative for a byte that is not UTF-8.
template <class Visit>
void for_each_character(std::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         static_cast<utf8proc_ssize_t>(bytes.size()), &code);
    const std::size_t used = std::max<utf8proc_ssize_t>(length, 1);
    visit(length < 0 ? -1 : code, bytes.substr(0, used));
    bytes.remove_prefix(used);
  }
}

}  // namespace parlabs
