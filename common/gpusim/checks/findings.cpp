#include "gpusim/checks/findings.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace parlabs::gpusim {
namespace {

constexpr int most_of_a_kind = 2;

}  // namespace

void Findings::launch_began(const Launch& launch) {
  launch_ = &launch;
  kept_.clear();
  stray_lines_.clear();
}

std::optional<std::size_t> Findings::place_for(Kind kind, Severity severity, std::uint16_t line,
                                               std::uint16_t other_line, int rank) const {
  const auto if_lower = [&](std::size_t i) {
    return kept_[i].rank < rank ? std::optional(i) : std::nullopt;
  };
  int alike = 0;
  std::size_t lowest = 0;
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    if (!kept_[i].is(kind, severity)) continue;
    if (kept_[i].is_about(line, other_line)) return if_lower(i);
    if (alike++ == 0 || kept_[i].rank <= kept_[lowest].rank) lowest = i;
  }
  return alike < most_of_a_kind ? kept_.size() : if_lower(lowest);
}

void Findings::add(Kind kind, Severity severity, const std::string& what, const std::string& advice,
                   const std::vector<Note>& notes, int rank) {
  const std::uint16_t line = notes[0].line;
  const std::uint16_t other_line = notes.size() > 1 ? notes[1].line : 0;
  const auto place = place_for(kind, severity, line, other_line, rank);
  if (!place) return;
  Finding finding{kind, severity,
                  what + ", in " + block_name(block_) + " of " + source_name(launch_->kernel.name) +
                      "\n" + advice};
  for (const Note& note : notes) {
    finding.places.push_back({note.text, launch_->module.program.lines[note.line]});
  }
  if (*place == kept_.size()) kept_.emplace_back();
  kept_[*place] = {std::move(finding), line, other_line, rank};
}

bool Findings::follows_from_another(const Kept& kept) const {
  const auto has_error = [this](Kind kind) {
    return std::ranges::any_of(
        kept_, [kind](const Kept& other) { return other.is(kind, Severity::error); });
  };
  const Finding& finding = kept.finding;
  if (finding.severity == Severity::hint && has_error(finding.kind)) return true;
  // A read that comes too early finds nothing written, but what is missing is the barrier.
  if (finding.kind == Kind::uninitialized) {
    return has_error(Kind::race) || has_error(Kind::barrier_divergence);
  }
  if (finding.kind != Kind::race) return false;
  if (stray_lines_.contains(kept.line) || stray_lines_.contains(kept.other_line)) return true;
  // The remedy for a race inside a warp is too weak for a line that races more widely.
  return kept.rank == 0 && std::ranges::any_of(kept_, [&](const Kept& other) {
           return other.is(Kind::race, finding.severity) && other.rank > 0 &&
                  (other.has_line(kept.line) || other.has_line(kept.other_line));
         });
}

std::vector<Finding> Findings::take() {
  std::vector<Finding> taken;
  for (const Kept& kept : kept_) {
    if (!follows_from_another(kept)) taken.push_back(kept.finding);
  }
  kept_.clear();
  return taken;
}

std::string Findings::thread_name(int thread) const {
  return "thread " + coordinates(launch_->block, thread);
}

std::string Findings::block_name(std::uint64_t block) const {
  return "block " + coordinates(launch_->grid, block);
}

std::string coordinates(const Dim3& shape, std::uint64_t index) {
  const Dim3 at = shape.coordinates(index);
  if (shape.y == 1 && shape.z == 1) return std::to_string(at.x);
  return "(" + std::to_string(at.x) + ", " + std::to_string(at.y) +
         (shape.z == 1 ? "" : ", " + std::to_string(at.z)) + ")";
}

std::string source_name(std::string mangled) {
  // In relocatable code, nvcc puts the file's hash before a static name.
  if (constexpr std::string_view start = "__nv_static_"; mangled.starts_with(start)) {
    char* hash = nullptr;
    const std::size_t length = std::strtoul(&mangled[start.size()], &hash, 10);
    mangled.erase(0, hash - mangled.data() + length + 2);
  }
  if (!mangled.starts_with("_Z")) return mangled;
  char* demangled = abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr);
  if (demangled == nullptr) return mangled;
  // Keeps the last name and its template arguments: no return type, scope or parameters.
  std::string name;
  int parentheses = 0;
  int brackets = 0;
  for (const char c : std::string_view(demangled)) {
    brackets += c == '<' ? 1 : c == '>' ? -1 : 0;
    if (brackets == 0 && (c == '(' || c == ')')) {
      parentheses += c == '(' ? 1 : -1;
    } else if (parentheses == 0) {
      name += c;
      if (brackets == 0 && (c == ':' || c == ' ')) name.clear();
    }
  }
  std::free(demangled);
  return name;
}

std::string region_name(const Region& region) {
  switch (region.space) {
    case Space::shared:
      return region.name.empty() ? "the dynamic shared memory"
                                 : "__shared__ " + source_name(region.name);
    case Space::local:
      return "its local memory";
    case Space::parameter:
      return "an argument of the kernel";
    default:
      return region.name.empty() ? "a device array" : source_name(region.name);
  }
}

std::string verb_of(const Instruction& access) {
  return access.op == Op::load ? "reads" : access.op == Op::store ? "writes" : "atomically updates";
}

std::string hexadecimal(std::uint64_t value) {
  std::array<char, 24> text{};
  std::snprintf(text.data(), text.size(), "0x%" PRIx64, value);
  return text.data();
}

}  // namespace parlabs::gpusim
