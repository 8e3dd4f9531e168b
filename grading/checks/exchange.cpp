#include "checks/exchange.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <set>

#include "checks/directives.hpp"
#include "checks/race_names.hpp"
#include "driver/stack.hpp"
#include "driver/wire.hpp"
#include "ompclock/notes.hpp"
#include "process/fault.hpp"
#include "toolchain/lines.hpp"

namespace parlabs {
namespace {

constexpr std::size_t most_findings = 2000;

class RecordReader {
 public:
  RecordReader(const std::vector<Case>& cases, const OwnFiles& own_files, Lines lines)
      : cases_(cases), own_files_(own_files), lines_(std::move(lines)) {
    record_.calls.resize(cases.size());
  }

  Record read(const Entries& entries) {
    record_.damaged = entries.damaged;
    try {
      for (const auto& [header, bytes] : entries.genuine) {
        wire::Reader fields(bytes);
        read_entry(header, fields);
      }
    } catch (const wire::Malformed&) {
      record_.damaged = true;
    }
    return std::move(record_);
  }

  // The places in the program whose lines it has looked for.
  const std::set<std::uint32_t>& offsets() const { return offsets_; }

 private:
  struct Site {
    Location location;  // its line is 0 if the site is not in the student's file
    std::size_t depth;  // of the student's frame in the stack
    const Source* source = nullptr;
    int column = 0;
    Stack stack{};
  };

  void read_entry(const wire::Header& header, wire::Reader& fields) {
    if (header.call >= std::ssize(cases_)) throw wire::Malformed();
    switch (header.tag) {
      case wire::Tag::loaded:
        record_.loaded = true;
        break;
      case wire::Tag::started:
        record_.started = true;
        break;
      case wire::Tag::began:
        ++call_of(header).began;
        break;
      case wire::Tag::returned:
        return read_results(header, fields);
      case wire::Tag::finding:
        return read_finding(header, fields);
      case wire::Tag::measure:
        return read_measure(header, fields);
      case wire::Tag::position:
        return read_position(fields);
      case wire::Tag::trace:
        return read_trace(header, fields);
      default:
        throw wire::Malformed();
    }
  }

  Record::Call& call_of(const wire::Header& header) {
    if (header.call < 0 || header.rank < 0 || header.rank >= cases_[header.call].workers) {
      throw wire::Malformed();
    }
    return record_.calls[header.call];
  }

  void read_results(const wire::Header& header, wire::Reader& fields) {
    Record::Call& call = call_of(header);
    auto& results = call.outcome.results;
    if (header.rank >= std::ssize(results)) results.resize(header.rank + 1);
    results[header.rank] = fields.get_values();
    const auto before = fields.get<std::uint64_t>();
    const auto after = fields.get<std::uint64_t>();
    auto& [first, last] = call.printed_span;
    first = call.returned == 0 ? before : std::min(first, before);
    last = std::max(last, after);
    ++call.returned;
  }

  void read_finding(const wire::Header& header, wire::Reader& fields) {
    if (record_.findings.size() >= most_findings) return;
    const auto kind = fields.get<Kind>();
    if (static_cast<std::size_t>(kind) >= kind_names.size()) throw wire::Malformed();
    const auto severity = fields.get<Severity>();
    Finding finding{kind, std::string(fields.get_text())};
    finding.severity = severity;
    if (header.call >= 0) finding.input = cases_[header.call].label;
    std::vector<RaceSide> sides;
    for (auto count = fields.get<std::uint32_t>(); count > 0; --count) {
      const auto [location, depth, source, column, stack] = read_site(fields);
      if (location.line > 0) {
        finding.locations.push_back(location);
        sides.push_back({source->text, location.line, column, location.note});
      } else if (!location.note.empty()) {
        finding.message += "\nOutside your file: " + location.note;
      }
    }
    if (kind == Kind::race) finding.message = with_variable_named(finding.message, sides);
    record_.findings.push_back({header.call, std::move(finding)});
  }

  void read_measure(const wire::Header& header, wire::Reader& fields) {
    const std::string name(fields.get_text());
    const auto value = fields.get<double>();
    const std::string scope(fields.get_text());
    if (header.call < 0) return;
    if (fields.done()) {
      call_of(header).outcome.measures.push_back({name, value, scope, header.rank});
    } else if (const Site site = read_site(fields); site.location.line > 0) {
      const Location location = name == "imbalance_seconds" ? directive_of(site) : place_of(site);
      record_.line_costs.push_back({name, value, header.call, location, scope});
    }
  }

  void read_trace(const wire::Header& header, wire::Reader& fields) {
    Trace trace{std::string(fields.get_text()), header.rank, std::string(fields.get_text()), {}};
    for (auto count = fields.get<std::uint32_t>(); count > 0; --count) {
      trace.places.push_back(place_of(read_site(fields)));
    }
    record_.traces.push_back(std::move(trace));
  }

  // The thread to blame is the one nearest to the student's code: the others wait in a library.
  void read_position(wire::Reader& fields) {
    const Site site = read_site(fields);
    if (site.location.line == 0 || site.depth >= position_depth_) return;
    position_depth_ = site.depth;
    record_.position = {site.location};
  }

  Site read_site(wire::Reader& fields) {
    Site site{{"", 0, std::string(fields.get_text())}, 0};
    const Stack& stack = site.stack = fields.get<Stack>();
    locate(site, {std::string(fields.get_text()), fields.get<int>()});
    if (stack.depth > stack.frames.size()) throw wire::Malformed();
    for (; site.location.line == 0 && site.depth < stack.depth; ++site.depth) {
      offsets_.insert(stack.frames[site.depth]);
      for (const FileLine& line : lines_[stack.frames[site.depth]]) locate(site, line);
    }
    return site;
  }

  Location place_of(const Site& site) {
    const std::string& note = site.location.note;
    const bool is_of_a_deal =
        note == ompclock::dealt_work_note || note == ompclock::loop_counter_note;
    return is_of_a_deal ? directive_of(site) : site.location;
  }

  // The OpenMP clock names a line of the uneven work. The line to change is the one that deals it.
  Location directive_of(const Site& site) {
    for (std::size_t depth = 0; depth < site.stack.depth; ++depth) {
      for (FileLine line : lines_[site.stack.frames[depth]]) {
        Site work{};
        locate(work, line);
        if (work.location.line == 0) continue;
        line.line = directive_around(*work.source, line.line);
        Site directive{{"", 0, site.location.note}, 0};
        locate(directive, line);
        if (directive.location.line > 0) return directive.location;
      }
    }
    return site.location;
  }

  // The first line that is the student's stays.
  void locate(Site& site, const FileLine& found) {
    if (site.location.line != 0 || found.line <= 0) return;
    const auto [file, is_new_file] = files_.try_emplace(found.path);
    if (is_new_file) file->second = own_files_(found.path);
    if (!file->second) return;
    const auto [code, is_new] = code_.try_emplace({found.path, found.line});
    if (is_new) code->second = file->second->line(found.line);
    site.location = {file->second->name, found.line, site.location.note, code->second};
    site.source = &*file->second;
    site.column = found.column;
  }

  const std::vector<Case>& cases_;
  const OwnFiles& own_files_;
  Lines lines_;
  std::set<std::uint32_t> offsets_;
  std::map<std::string, std::optional<Source>> files_;
  std::map<std::pair<std::string, int>, std::string> code_;
  std::size_t position_depth_ = std::numeric_limits<std::size_t>::max();
  Record record_;
};

// Buffers for a wire::Writer, so that large inputs are not copied on their way to the file.
struct Counter {
  std::uint64_t bytes = 0;
  void append(const char* /*data*/, std::size_t size) { bytes += size; }
};

struct File {
  std::ofstream stream;
  void append(const char* data, std::size_t size) { stream.write(data, size); }
};

}  // namespace

void write_calls(const fs::path& file, const std::vector<Case>& cases) {
  File output{std::ofstream(file, std::ios::binary)};
  wire::Writer calls(output);
  const auto put_block = [&calls](const Values& arguments) {
    Counter size;
    wire::Writer(size).put_values(arguments);
    calls.put(size.bytes);
    calls.put_values(arguments);
  };
  for (const Case& call : cases) {
    calls.put_text(call.function);
    calls.put<std::int32_t>(call.workers);
    calls.put(call.network);
    calls.put<std::uint32_t>(std::max<std::size_t>(call.arguments_by_rank.size(), 1));
    if (call.arguments_by_rank.empty()) put_block(call.arguments);
    for (const Values& arguments : call.arguments_by_rank) put_block(arguments);
  }
  if (!output.stream.flush()) throw Fault("cannot write " + file.string());
}

// Read twice, since the lines are all looked up at once, in another process.
Record read_record(const Entries& entries, const std::vector<Case>& cases,
                   const OwnFiles& own_files, const fs::path& program) {
  RecordReader first(cases, own_files, {});
  Record record = first.read(entries);
  if (first.offsets().empty()) return record;
  return RecordReader(cases, own_files, lines_at(first.offsets(), program)).read(entries);
}

}  // namespace parlabs
