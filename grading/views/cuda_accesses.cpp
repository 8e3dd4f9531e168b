// One warp's access, word by word: in the banks of shared memory, or the sectors of global memory.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/html.hpp"
#include "views/cuda_parts.hpp"

namespace parlabs::cuda {
namespace {

using profile::Access;
using Lanes = std::vector<int>;
using Words = std::map<std::uint32_t, Lanes>;  // the lanes that name each

constexpr std::uint32_t banks = 32;
constexpr std::uint32_t words_in_a_sector = 8;

constexpr const char* access_styles = R"(
.cuda-scroll { overflow-x: auto; } .cuda-scroll, .cuda-sectors { margin-bottom: .6em; }
.cuda-map { table-layout: fixed; font-size: 11px; line-height: 15px; border-collapse: separate; border-spacing: 1px; margin: 0; }
.cuda-map th, .cuda-map td { padding: 0; border: 0; text-align: center; font-weight: normal; white-space: nowrap; overflow: hidden; }
.cuda-map td { background: #8882; }
.cuda-map .cuda-used { background: #005a9c; color: #fff; }
.cuda-map .cuda-late { background: #f0a030; color: #000; }
.cuda-banks { width: 100%; min-width: 720px; }
.cuda-banks th:first-child { width: 6em; } .cuda-banks th:nth-child(2) { width: 9.5em; text-align: left; }
.cuda-sectors { display: grid; grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)); gap: 4px 12px; }
.cuda-sectors table { width: 100%; } .cuda-sectors th { text-align: left; }
)";

// Of the lanes for which `is_wanted` holds.
template <class Test>
Words words_of(const Access::Facts& access, Test is_wanted) {
  Words words;
  for (int lane = 0; lane < profile::lanes_in_a_warp; ++lane) {
    if ((access.lanes >> lane & 1) == 0 || !is_wanted(lane)) continue;
    for (std::uint32_t word = 0; word * 4 < access.size; ++word) {
      words[access.offsets[lane] / 4 + word].push_back(lane);
    }
  }
  return words;
}

std::string word_cell(std::uint32_t word, const Lanes& lanes, const char* look) {
  std::vector<std::string> numbers;
  for (const int lane : lanes) numbers.push_back(text(lane));
  return fmt::format(R"(<td class="{}" title="word {}: lane{} {}">{}{}</td>)", look, word,
                     lanes.size() > 1 ? "s" : "", joined(numbers, ", "), lanes.front(),
                     lanes.size() > 1 ? "+" : "");
}

// "7", "0–31", "0, 32" or "0, 33, …"
std::string list_of(const Words& words) {
  if (words.empty()) return "";
  const std::uint32_t first = words.begin()->first;
  const std::uint32_t last = words.rbegin()->first;
  if (words.size() == 1) return text(first);
  if (last - first + 1 == words.size()) return text(first, "–", last);
  return text(first, ", ", std::next(words.begin())->first, words.size() > 2 ? ", …" : "");
}

// The line of code, above the map.
std::string heading(const Access& access, const Listing& listing) {
  const profile::Place place = access.facts.place;
  if (!listing.has(place)) return "";
  return html_element("pre", listing.name(place) + "  " + trimmed(listing.code(place)));
}

std::string what_happens(const Access& access, const Listing& listing) {
  constexpr std::array verbs = {"loads", "stores", "atomically updates"};
  constexpr std::array prepositions = {"from", "in", "in"};
  const Access::Facts& facts = access.facts;
  const auto verb = static_cast<std::size_t>(facts.verb);
  return fmt::format("At {}, warp {} {} {} a lane {} {}, with {} active.",
                     listing.name(facts.place), facts.warp, verbs.at(verb),
                     count_of(facts.size, "byte"), prepositions.at(verb), access.array,
                     count_of(std::popcount(facts.lanes), "lane"));
}

std::string verdict(const Access::Facts& facts, const std::string& noun) {
  return text(" It takes ", count_of(facts.needed, noun),
              facts.spare == 0 ? ", which is the least."
                               : text(" where ", facts.needed - facts.spare, " could do."));
}

}  // namespace

View banks_view(const Access& access, const Listing& listing) {
  const Access::Facts& facts = access.facts;
  std::string html = R"(<div class="cuda-scroll"><table class="cuda-map cuda-banks">)"
                     "<tr><th>wavefront</th><th>words \\ bank</th>";
  for (std::uint32_t bank = 0; bank < banks; ++bank) html += text("<th>", bank, "</th>");
  html += "</tr>\n";
  for (std::uint32_t wavefront = 0; wavefront <= std::ranges::max(facts.wavefronts); ++wavefront) {
    const Words words =
        words_of(facts, [&](int lane) { return facts.wavefronts[lane] == wavefront; });
    std::vector<std::string> cells(banks, "<td></td>");
    for (const auto& [word, lanes] : words) {
      cells[word % banks] = word_cell(
          word, lanes, wavefront < facts.needed - facts.spare ? "cuda-used" : "cuda-late");
    }
    html += text("<tr><th>", wavefront + 1, "</th><th>", list_of(words), "</th>", joined(cells, ""),
                 "</tr>\n");
  }
  std::string caption =
      what_happens(access, listing) + verdict(facts, "wavefront") +
      " A word's bank is its index modulo 32, and each row is one pass through the "
      "banks. A cell has the lane, with a + if others get the same word.";
  if (facts.spare > 0) {
    caption += facts.verb == Access::Verb::atomic
                   ? " Atomic operations on one bank queue, even for the same word."
                   : " Lanes that need different words of one bank queue below each other.";
  }
  if (facts.size > 4)
    caption += " Wide accesses are served a half or a quarter of a warp at a time.";
  return {"The worst access to shared memory, by banks", caption,
          View::Markup{heading(access, listing) + html + "</table></div>\n", access_styles}};
}

View sectors_view(const Access& access, const Listing& listing) {
  const Access::Facts& facts = access.facts;
  const Words words = words_of(facts, [](int /*lane*/) { return true; });
  std::set<std::uint32_t> sectors;
  for (const auto& [word, lanes] : words) sectors.insert(word / words_in_a_sector);
  std::string html = R"(<div class="cuda-sectors">)";
  for (const std::uint32_t sector : sectors) {
    const std::uint32_t first = sector * words_in_a_sector;
    html += text(R"(<table class="cuda-map"><tr><th colspan="8">words )", first, "–",
                 first + words_in_a_sector - 1, "</th></tr><tr>");
    for (std::uint32_t word = first; word < first + words_in_a_sector; ++word) {
      const auto used = words.find(word);
      html += used == words.end() ? "<td></td>" : word_cell(word, used->second, "cuda-used");
    }
    html += "</tr></table>\n";
  }
  std::string caption =
      what_happens(access, listing) + verdict(facts, "sector") +
      text(" Memory moves in whole sectors of 8 words, and the warp uses ", words.size(),
           " of the ", sectors.size() * words_in_a_sector,
           " words here. A cell has the lane, with a + if others name the same word.");
  if (facts.needed > sectors.size()) caption += " Atomic operations on one word take turns.";
  return {"The worst access to global memory, by sectors", caption,
          View::Markup{heading(access, listing) + html + "</div>\n", access_styles}};
}

}  // namespace parlabs::cuda
