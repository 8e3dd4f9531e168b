#include "checks/items.hpp"

#include <algorithm>

namespace parlabs {

bool has(const Item& item, const Finding& finding) {
  return std::ranges::any_of(item.findings, [&](const Finding& known) {
    const bool same_lines =
        !known.locations.empty() && std::ranges::equal(known.locations, finding.locations, {},
                                                       &Location::line, &Location::line);
    return known == finding ||
           (known.kind == finding.kind && known.severity == finding.severity && same_lines);
  });
}

void add(Item& item, const Finding& finding) {
  if (!has(item, finding)) item.findings.push_back(finding);
}

void add_all(Item& item, const Run& run) {
  if (run.wrong) add(item, *run.wrong);
  if (run.stop) add(item, *run.stop);
  for (const Finding& finding : run.noticed) add(item, finding);
}

std::function<void()> guard(Item& item, std::function<void()> work) {
  return [&item, work = std::move(work)] {
    try {
      work();
    } catch (const std::exception& fault) {
      item.status = Status::error;
      item.note = std::string("not graded: ") + fault.what();
    }
  };
}

void settle(Item& item) {
  item.status = std::max(item.status, status_of(item.findings));
}

void rest_on(const Item& earlier, Item& item, const std::string& note) {
  if (earlier.status == Status::passed || item.status == earlier.status) return;
  if (item.status != Status::failed) item.note = note;
  item.status = earlier.status;
}

}  // namespace parlabs
