#include "classroom/batch/download.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "classroom/batch/gradescope.hpp"
#include "classroom/batch/moment.hpp"
#include "classroom/batch/pattern.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

// <Full Name>_<participant>_assignsubmission_file, a folder or joined to the file's name.
const Pattern moodle_name("(_([0-9]+))?_assignsubmission_[a-z]+_?");
// <assignment>_<username>_attempt_<time>_<file>, and a receipt that ends in <time>.txt.
const Pattern blackboard_name(
    "_attempt_([0-9]{4}-[0-9]{2}-[0-9]{2})-([0-9]{2})-([0-9]{2})-([0-9]{2})(_|\\.txt$)");
// [<lastfirst>_][LATE_]<user>_<attachment>_<file>; a typed answer ends in <user>_text.html.
const Pattern canvas_name(
    "(^|_)(LATE_)?([0-9]+|anon_[a-z0-9]+)_(([0-9]{1,18})_|(text|link)\\.html$)");

// A file, or a folder with all that is in it.
struct Item {
  std::span<const Entry> entries;
  std::size_t depth;

  const std::string& name() const { return entries.front().path[depth]; }
  bool is_folder() const { return entries.back().path.size() > depth + 1; }
  bool holds_work() const {
    return std::ranges::any_of(entries, [](const Entry& entry) { return !entry.file.empty(); });
  }
};

std::vector<Item> items_among(std::span<const Entry> entries, std::size_t depth) {
  std::vector<Item> items;
  for (std::size_t first = 0, end = 1; first < entries.size(); first = end++) {
    const Words& path = entries[first].path;
    if (path.size() <= depth || path[depth].empty()) continue;
    while (end < entries.size() && entries[end].path[depth] == path[depth]) ++end;
    items.push_back({entries.subspan(first, end - first), depth});
  }
  return items;
}

std::vector<Item> items_in(const Item& folder) {
  return items_among(folder.entries, folder.depth + 1);
}

bool is_from_platform(const Item& item) {
  return item.name() == gradescope_file || moodle_name.find_in(item.name()) ||
         blackboard_name.find_in(item.name()) ||
         (!item.is_folder() && canvas_name.find_in(item.name()));
}

bool is_platform_folder(const Item& folder) {
  const std::vector<Item> items = items_in(folder);
  if (std::ranges::count(items, gradescope_file, &Item::name) > 0) return true;
  return 2 * static_cast<std::size_t>(std::ranges::count_if(items, is_from_platform)) >
         items.size();
}

struct PlainNames {
  std::string student;
  std::string upload{};  // empty for a folder
};

// Of <student>/, <student>.zip or <student>_<file>.
std::optional<PlainNames> plain_names(const Item& item, const Words& lab_files) {
  const std::string& name = item.name();
  if (name.starts_with('.')) return std::nullopt;
  if (item.is_folder()) return PlainNames{name};
  if (const auto stem = archive_stem(name)) return PlainNames{*stem, name};
  for (const std::string& file : lab_files) {
    if (name.size() <= file.size() + 1) continue;
    const std::size_t at = name.size() - file.size() - 1;
    if (contains("_- ", name.substr(at, 1)) && lower_case(name).ends_with(lower_case(file))) {
      return PlainNames{name.substr(0, at), name.substr(at + 1)};
    }
  }
  if (!item.entries.front().problem.empty()) return PlainNames{name};
  return std::nullopt;
}

// Whether a folder that stands alone is wrapped around the class, and is not one student's.
bool wraps_class(const Item& folder, const Words& lab_files) {
  if (is_platform_folder(folder)) return true;
  std::map<std::string, Item> with_work;
  for (const Item& item : items_in(folder)) {
    if (item.name() == "starter" || item.name() == "labs") return false;
    if (!item.holds_work() || item.name().starts_with('.')) continue;
    const auto names = plain_names(item, lab_files);
    if (!names) return false;
    with_work.emplace(names->student, item);
  }
  return with_work.size() > 1 ||
         (with_work.size() == 1 && wraps_class(with_work.begin()->second, lab_files));
}

class Sorter {
 public:
  explicit Sorter(const Words& lab_files) : lab_files_(lab_files) {}

  void sort(const std::vector<Item>& items) {
    const auto metadata = std::ranges::find(items, gradescope_file, &Item::name);
    std::map<std::string, GradescopeSubmission> submissions;
    if (metadata != items.end()) submissions = read_gradescope(metadata->entries.front().file);
    for (const auto& [folder, submission] : submissions) {
      const auto item = std::ranges::find(items, folder, &Item::name);
      add_gradescope(submission, item == items.end() ? nullptr : &*item);
    }
    const bool one_folder = std::ranges::count_if(items, [&](const Item& item) {
                              return plain_names(item, lab_files_).has_value();
                            }) == 1;
    std::vector<Item> from_blackboard;
    std::vector<Item> plain;
    for (const Item& item : items) {
      const auto known = submissions.find(item.name());
      if (known != submissions.end() && !known->second.submitters.empty()) continue;
      if (const auto match = moodle_name.find_in(item.name())) {
        add_moodle(item, *match);
      } else if (blackboard_name.find_in(item.name())) {
        from_blackboard.push_back(item);
      } else if (item.name().starts_with('.') || item.name() == gradescope_file) {
        continue;
      } else if (is_from_platform(item)) {
        add_canvas(item, *canvas_name.find_in(item.name()));
      } else if (is_platform_folder(item) || (one_folder && wraps_class(item, lab_files_))) {
        sort(items_in(item));
      } else {
        plain.push_back(item);
      }
    }
    add_blackboard(from_blackboard);
    add_plain(plain);
  }

  Download download;

 private:
  // `name` replaces the item's own, which an empty one drops.
  HandIn& add(const std::string& label, const Identity& identity, const Item* item,
              const std::string& name, Upload upload = {}) {
    HandIn& hand_in = download.hand_ins.try_emplace(label, HandIn{identity}).first->second;
    if (item == nullptr) return hand_in;
    for (const Entry& entry : item->entries) {
      upload.entry = entry;
      Words& path = upload.entry.path;
      path.erase(path.begin(), path.begin() + item->depth + 1);
      if (!name.empty()) path.insert(path.begin(), name);
      hand_in.uploads.push_back(upload);
    }
    return hand_in;
  }

  void add_moodle(const Item& item, const Pattern::Match& match) {
    const std::string& id = match.groups[2];
    add(label_of(match.before, id), {"moodle", match.before, id}, &item, match.after);
  }

  void add_canvas(const Item& item, const Pattern::Match& match) {
    const bool late = !match.groups[2].empty();
    const std::string& id = match.groups[3];
    const std::string& attachment = match.groups[5];
    add(label_of(match.before, id), {"canvas", match.before, id}, &item,
        attachment.empty() ? match.groups[4] : match.after,
        {.entry = {},
         .attempt = late ? 1 : 0,
         .serial = attachment.empty() ? 0 : std::stoll(attachment),
         .late = late ? "yes" : "no"});
  }

  void add_gradescope(const GradescopeSubmission& submission, const Item* item) {
    const auto time_text = [](const std::string& text) {
      return read_moment(text).value_or(Moment{text}).text;
    };
    const Upload upload{.entry = {},
                        .attempt = read_moment(submission.created_at).value_or(Moment{}).utc(),
                        .submitted_at = time_text(submission.created_at)};
    for (const Submitter& submitter : submission.submitters) {
      Words ids = {submitter.email, submitter.student_id};
      std::erase(ids, "");
      HandIn& hand_in = add(label_of(submitter.name, ids.empty() ? "" : ids.front()),
                            {"gradescope", submitter.name, "", ids}, item, "", upload);
      for (const std::string& time : submission.history) {
        hand_in.superseded.push_back("the submission of " + time_text(time));
      }
      for (const Submitter& partner : submission.submitters) {
        if (&partner != &submitter) hand_in.notes.push_back("handed in with " + partner.name);
      }
    }
  }

  // An assignment's name and a username may both hold underscores. The receipt tells them apart,
  // and failing that, what all names begin with.
  void add_blackboard(const std::vector<Item>& items) {
    static const Pattern name_line("^[^:]*: *(.*) \\(([^()]+)\\)$");
    std::map<std::string, Identity> people;  // by <assignment>_<username>
    for (const Item& item : items) {
      const Pattern::Match match = *blackboard_name.find_in(item.name());
      Identity& person = people[match.before];
      if (!match.after.empty()) continue;
      const std::string receipt = read_file(item.entries.front().file, 1000);
      const auto line = name_line.find_in(readable(first_line(receipt)));
      if (line && match.before.ends_with('_' + line->groups[2])) {
        person = {"blackboard", line->groups[1], "", {line->groups[2]}};
      }
    }
    if (people.empty()) return;
    const std::string& first = people.begin()->first;
    std::string shared(first.begin(), std::ranges::mismatch(first, people.rbegin()->first).in1);
    shared.resize(shared.rfind('_') + 1);

    for (const Item& item : items) {
      const Pattern::Match match = *blackboard_name.find_in(item.name());
      const Words& time = match.groups;
      Identity& person = people[match.before];
      if (person.ids.empty()) person = {"blackboard", "", "", {match.before.substr(shared.size())}};
      const std::string stamp = fmt::format("{}T{}:{}:{}", time[1], time[2], time[3], time[4]);
      add(person.ids.front(), person, match.after.empty() ? nullptr : &item, match.after,
          {.entry = {},
           .attempt = read_moment(stamp).value_or(Moment{}).utc(),
           .submitted_at = stamp});
    }
  }

  // "name (1)" and "name-1.zip" are a second hand-in only beside a first: team-1 is nobody's
  // resubmission. Nor is lab03 (1).zip, for every student's packed lab has that name.
  void add_plain(const std::vector<Item>& items) {
    static const Pattern counter("( ?\\(([0-9]{1,2})\\)|-([0-9]{1,2}))$");
    static const Pattern impersonal("^(lab|submission|archive)[-_ 0-9]*$");
    std::set<std::string> students;
    for (const Item& item : items) {
      if (const auto names = plain_names(item, lab_files_)) students.insert(names->student);
    }
    for (const Item& item : items) {
      const auto names = plain_names(item, lab_files_);
      if (!names) {
        download.strays.push_back(item.name() + " is no student's folder or archive.");
        continue;
      }
      std::string student = names->student;
      const auto match = counter.find_in(student);
      const bool again = match && students.contains(match->before) &&
                         !impersonal.find_in(match->before) &&
                         (match->groups[3].empty() || archive_stem(names->upload));
      if (again) student = match->before;
      HandIn& hand_in =
          add(student, {"", student, "", {student}}, &item, names->upload,
              {.entry = {}, .attempt = again ? std::stoi(match->groups[2] + match->groups[3]) : 0});
      if (again) hand_in.notes.push_back(item.name() + " was taken as their resubmission");
    }
  }

  const Words& lab_files_;
};

}  // namespace

std::uint64_t metadata_bytes(const std::string& name) {
  if (name == gradescope_file) return for_a_download.bytes;
  return name.ends_with(".txt") && blackboard_name.find_in(name) ? 1000 : 0;
}

Download sort_out(const std::vector<Entry>& entries, const Words& lab_files) {
  Sorter sorter(lab_files);
  sorter.sort(items_among(entries, 0));
  for (const Entry& entry : entries) {
    if (entry.path.empty()) sorter.download.strays.push_back("The download " + entry.problem + ".");
  }
  return std::move(sorter.download);
}

}  // namespace parlabs::batch
