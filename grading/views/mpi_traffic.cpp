#include "views/mpi_traffic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "process/words.hpp"

namespace parlabs::mpi_views {
namespace {

constexpr const char* style_sheet = R"(
.traffic { font-size: 11px; line-height: 1; width: auto; }
.traffic th { padding: 2px 4px; border: 0; font-weight: normal; white-space: nowrap; text-align: right; vertical-align: middle; }
.traffic th[scope=col] { padding: 4px 0; text-align: center; vertical-align: bottom; }
.traffic th[scope=col] span { writing-mode: vertical-rl; }
.traffic td { padding: 0; min-width: 17px; height: 17px; border: 1px solid #8883; }
)";

std::string amount(const Traffic& traffic) {
  return count_of(std::llround(traffic.messages), "message") + " with " +
         count_of(std::llround(traffic.bytes), "byte");
}

std::string cell(const Traffic& traffic, double most_bytes, const std::string& route) {
  if (traffic.messages == 0) return "<td></td>";
  const double shade = 0.2 + 0.8 * traffic.bytes / std::max(most_bytes, 1.0);
  return fmt::format(R"x(<td style="background:rgba(0,114,178,{:.2f})" title="{}: {}"></td>)x",
                     shade, route, amount(traffic));
}

}  // namespace

std::optional<View> traffic_view(const Journal& journal) {
  Traffic all;
  for (const Traffic& traffic : journal.traffic) {
    all = {all.messages + traffic.messages, all.bytes + traffic.bytes};
  }
  if (all.messages == 0) return std::nullopt;
  const std::vector<std::string> names = journal.row_names();
  const std::size_t rows = names.size();
  const auto route = [&](std::size_t index) {
    return text("rank ", names[index / rows], " → rank ", names[index % rows]);
  };
  const auto heaviest = std::ranges::max_element(journal.traffic, {}, [](const Traffic& traffic) {
    return std::pair(traffic.bytes, traffic.messages);
  });

  std::string html = R"(<div class="wide"><table class="traffic"><tr><th>from ↓ to →</th>)";
  for (const std::string& name : names) html += "<th scope=\"col\"><span>" + name + "</span></th>";
  for (std::size_t index = 0; index < journal.traffic.size(); ++index) {
    if (index % rows == 0) html += "</tr>\n<tr><th scope=\"row\">" + names[index / rows] + "</th>";
    html += cell(journal.traffic[index], heaviest->bytes, route(index));
  }
  return View{
      "Who sends to whom",
      text("A row is a sender and a column a receiver; the stronger the colour, the more "
           "bytes. Neighbours show beside the diagonal, and a rank that talks to all others "
           "as a full row or column. Collectives are left out. In all there are ",
           amount(all), ". The fullest cell is ", route(heaviest - journal.traffic.begin()), ": ",
           amount(*heaviest), "."),
      View::Markup{html + "</tr></table></div>\n", style_sheet}};
}

}  // namespace parlabs::mpi_views
