// People's and files' names, which come in any script: made readable, and compared.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlabs::batch {

using Words = std::vector<std::string>;

bool is_utf8(std::string_view bytes);

// Converts what is not UTF-8 already, if an encoding is given and the bytes are valid in it.
// Throws Fault if iconv does not know the encoding.
std::string to_utf8(std::string bytes, const std::string& encoding);

// Composed, trimmed and on one line. A byte that is not UTF-8 becomes %XX, so names stay distinct.
std::string readable(std::string_view bytes);

// Whether readable() has had to escape a byte.
bool is_garbled(const std::string& name);

// Equal for texts that differ only in letter case, width or surrounding space.
std::string folded(std::string_view bytes);

// The folded runs of letters and digits.
Words words_of(std::string_view bytes);

// Whether the words of `phrase` stand together among those of `text`.
bool mentions(std::string_view text, std::string_view phrase);

// Needs no quoting in a shell, and is short enough for any file system.
std::string file_name_for(const std::string& name);

}  // namespace parlabs::batch
