// Where the checkers put what they find in one launch, and the words that they share.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/kind.hpp"
#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

struct Finding {
  struct Place {
    std::string note;
    SourceLine line;
  };

  Kind kind;
  Severity severity;
  std::string message;  // what happened, and on further lines what to think about
  std::vector<Place> places{};
};

class Findings : public Observer {
 public:
  struct Note {
    std::string text;
    std::uint16_t line;
  };

  void launch_began(const Launch& launch) override;
  void block_began(const Block& block) override { block_ = block.index; }

  // Whether a finding about these lines would be kept: one mistake shows in every block, and often
  // on many lines. Checkers ask before they spend time on words. One of a higher rank takes the
  // place of one about the same lines or, where there are enough, of the lowest.
  bool wants(Kind kind, Severity severity, std::uint16_t line, std::uint16_t other_line = 0,
             int rank = 0) const {
    return place_for(kind, severity, line, other_line, rank).has_value();
  }

  // Adds the kernel and the block to `what`. The first note is on the line that wants() was asked.
  void add(Kind kind, Severity severity, const std::string& what, const std::string& advice,
           const std::vector<Note>& notes, int rank = 0);

  // An index on this line goes so far astray that it may land in another array.
  void note_stray(std::uint16_t line) { stray_lines_.insert(line); }

  // What was found since the launch began, without what merely follows from the rest.
  std::vector<Finding> take();

  const Launch& launch() const { return *launch_; }

  // "thread 5", or "thread (5, 2)" in a block of more dimensions.
  std::string thread_name(int thread) const;
  std::string block_name(std::uint64_t block) const;

 private:
  struct Kept {
    Finding finding;
    std::uint16_t line;
    std::uint16_t other_line;
    int rank;

    bool is(Kind kind, Severity severity) const {
      return finding.kind == kind && finding.severity == severity;
    }
    bool is_about(std::uint16_t a, std::uint16_t b) const {
      return (line == a && other_line == b) || (line == b && other_line == a);
    }
    bool has_line(std::uint16_t a) const { return line == a || other_line == a; }
  };

  // In `kept_`, or just past its end. None if the finding is not wanted.
  std::optional<std::size_t> place_for(Kind kind, Severity severity, std::uint16_t line,
                                       std::uint16_t other_line, int rank) const;
  bool follows_from_another(const Kept& kept) const;

  const Launch* launch_ = nullptr;
  std::uint64_t block_ = 0;
  std::vector<Kept> kept_;
  std::set<std::uint16_t> stray_lines_;
};

// "5", or "(5, 2)" in a shape of more dimensions.
std::string coordinates(const Dim3& shape, std::uint64_t index);

// "block_sum<256>" for a mangled kernel, "partial" for a mangled variable.
std::string source_name(std::string mangled);

// "shared array partial", "a device allocation".
std::string region_name(const Region& region);

// "reads", "writes" or "atomically updates".
std::string verb_of(const Instruction& access);

std::string hexadecimal(std::uint64_t value);

}  // namespace parlabs::gpusim
