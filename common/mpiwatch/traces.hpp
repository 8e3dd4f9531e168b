// The traces that the watch records for the views of a page, as the judge reads them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace parlabs::mpiwatch::traces {

// A deadlock. For each rank a Stall and the name of its call, whose site has the rank's index. Then
// the ranks of the chain that the finding names, in its order.
inline constexpr const char* stalls = "mpi_stalls";

struct Stall {
  enum class Reason : std::int32_t { runs, has_ended, sends, receives, meets };

  Reason reason = Reason::runs;
  std::int32_t target = -1;  // a rank that it waits for; negative for any rank
  std::int32_t tag = -1;     // negative for any tag
};

// A run on the virtual clock. A Heading, and then these arrays, each as a text: the Lines, in the
// order of the sites; the RankTotals; the Slices of each row; the Traffic from each row to each
// row; the latest Spans; the latest Messages. Times are in seconds.
inline constexpr const char* journal = "mpi_journal";

enum Doing : std::int32_t {
  computing,     // outside MPI
  transferring,  // in a call, while a message of its own is on its way
  collective,    // in one that all its ranks have entered
  waiting,       // in a call otherwise
  ended,
};

using Times = std::array<double, ended>;  // by Doing

struct Heading {
  double seconds;
  double slice_seconds;
  double kept_from;        // the Spans and Messages that end earlier may be missing
  std::int64_t last_rank;  // the one that ran last
};

inline constexpr std::int32_t no_line = -1;

struct Line {
  std::array<char, 28> function;
  Times times;
};

struct RankTotal {
  Times times{};
  Doing doing = computing;  // when the run ended or was stopped
  std::int32_t line = no_line;
};

inline constexpr int slices = 256;
using Slices = std::array<Times, slices>;

struct Traffic {
  double messages = 0;
  double bytes = 0;
};

struct Span {
  double start;
  double end;
  std::int32_t rank;
  Doing doing;
  std::int32_t line;
};

struct Message {
  double start;
  double end;
  std::int64_t bytes;
  std::int32_t from;
  std::int32_t to;
  std::int32_t tag;
  std::int32_t line;  // of the send
};

// Many ranks share a row with their neighbours, except for rank 0.
inline int row_of(int rank, int ranks) {
  constexpr unsigned most_rows = 32;
  const int together = std::bit_ceil((ranks - 1) / most_rows + 1);
  return together == 1 || rank == 0 ? rank : rank / together + 1;
}

inline int row_count(int ranks) {
  return row_of(ranks - 1, ranks) + 1;
}

}  // namespace parlabs::mpiwatch::traces
