#include "classroom/batch/opened.hpp"

#include "classroom/batch/naming.hpp"
#include "process/fault.hpp"

namespace parlabs::batch {
namespace {

constexpr int deepest_archive = 3;

void open(const Upload& upload, int depth, const Lab& lab, const Unpacking& how,
          const fs::path& scratch, Allowance& allowance, Opened& opened) {
  const Entry& entry = upload.entry;
  const auto refuse = [&](const std::string& reason) {
    opened.refused.push_back(upload);
    opened.refused.back().entry.problem = reason;
  };
  const bool is_archive = !entry.path.empty() && archive_stem(entry.path.back());
  if (entry.escapes) return refuse(entry.problem);
  if (is_set_aside(entry.path, lab)) return opened.files.push_back(upload);
  // A file's problem matters only if that file is the one that counts.
  const bool is_plain_file =
      !is_archive && !entry.path.empty() && how.bytes_wanted(entry.path.back()) > 0;
  if (!entry.problem.empty() && !is_plain_file) return refuse(entry.problem);
  if (!is_archive || entry.file.empty()) return opened.files.push_back(upload);
  if (depth == deepest_archive) return refuse("lies more than 3 archives deep");

  std::vector<Entry> contents;
  try {
    contents = list_archive(entry.file, how, scratch, allowance);
  } catch (const Fault& fault) {
    return refuse(fault.what());
  }
  for (Entry& inside : contents) {
    if (inside.escapes) inside.path.clear();
    inside.path.insert(inside.path.begin(), entry.path.begin(), entry.path.end());
    Upload inner = upload;
    inner.entry = std::move(inside);
    open(inner, depth + 1, lab, how, scratch, allowance, opened);
  }
}

}  // namespace

Opened open_uploads(const std::vector<Upload>& uploads, const Lab& lab, const Unpacking& how,
                    const fs::path& scratch) {
  Allowance allowance = for_a_student;
  Opened opened;
  for (const Upload& upload : uploads) open(upload, 0, lab, how, scratch, allowance, opened);
  return opened;
}

}  // namespace parlabs::batch
