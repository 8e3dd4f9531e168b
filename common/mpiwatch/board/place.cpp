#include "mpiwatch/board/place.hpp"

#include <vector>

#include "driver/record.hpp"

namespace parlabs::mpiwatch {

std::string text(std::initializer_list<Word> words) {
  std::string sentence;
  for (const Word& word : words) sentence += word.letters;
  return sentence;
}

void report(Kind kind, Severity severity, const std::string& message,
            std::span<const Remark> remarks) {
  std::vector<std::string> notes(remarks.size());
  std::vector<record::Site> sites(remarks.size());
  for (std::size_t i = 0; i < remarks.size(); ++i) {
    notes[i] = text({"rank ", remarks[i].place.rank, " ", remarks[i].does});
    sites[i] = {.note = notes[i], .stack = remarks[i].place.stack()};
  }
  record::finding(kind, severity, message, sites);
}

}  // namespace parlabs::mpiwatch
