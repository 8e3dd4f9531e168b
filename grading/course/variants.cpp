#include "course/variants.hpp"

#include <algorithm>

#include "course/toml.hpp"
#include "driver/kind.hpp"

namespace parlabs {
namespace {

void apply_edit(const Toml& edit, Source& source) {
  edit.allow_only({"find", "replace"});
  const std::string& wanted = edit["find"].text();
  const std::size_t at = source.text.find(wanted);
  if (at == std::string::npos || at != source.text.rfind(wanted)) {
    edit["find"].reject("this text must stand exactly once in solution/" + source.name);
  }
  source.text.replace(at, wanted.size(), edit["replace"].text());
}

Variant read_variant(const Toml& table, const Lab& lab) {
  table.allow_only({"name", "part", "check", "finding", "says", "edit", "source"});
  const auto part = std::ranges::find(lab.parts, table["part"].text(), &Part::name);
  if (part == lab.parts.end()) table["part"].reject("lab.toml has no such part");
  Variant variant{table["name"].text(), &*part, read_source(lab.folder / "solution", part->source)};
  std::erase(variant.source.text, '\r');

  if (table.has("source") == table.has("edit")) {
    table.reject("a variant has either a whole `source` or an `edit` list");
  }
  if (table.has("source")) variant.source.text = table["source"].text();
  for (const Toml& edit : table.items("edit")) apply_edit(edit, variant.source);

  if (table.has("check") || table.has("finding") || table.has("says")) {
    const auto* const check = std::ranges::find(check_names, table["check"].text());
    if (check == check_names.end() || *check == name_of(Check::questions)) {
      table["check"].reject("`check` is build, output, safety or time");
    }
    variant.check = all_checks.at(check - check_names.begin());
    variant.finding = table["finding"].text();
    if (std::ranges::find(kind_names, variant.finding) == kind_names.end()) {
      table["finding"].reject("this is no kind of finding");
    }
    variant.says = table.optional_text("says");
  }
  return variant;
}

}  // namespace

std::vector<Variant> load_variants(const Lab& lab) {
  const Toml file = read_toml(lab.folder / "solution" / "variants.toml");
  file.allow_only({"variant"});
  std::vector<Variant> variants;
  for (const Toml& table : file.items("variant")) variants.push_back(read_variant(table, lab));
  return variants;
}

}  // namespace parlabs
