#include "checks/cluster_job.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <future>
#include <limits>
#include <map>
#include <utility>

#include "checks/endings.hpp"
#include "checks/rank_report.hpp"
#include "process/child.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr const char* copied_program = "program";
constexpr const char* log_file = "log";
constexpr std::size_t most_read = 128 << 20;
constexpr int queue_minutes = 15;

// The keepers hold the ranks to their limits, also those that are the launcher's children.
constexpr Limits launcher_limits{.cpu_seconds = std::numeric_limits<double>::infinity(),
                                 .idle_seconds = 60.0 * queue_minutes,
                                 .memory_bytes = std::numeric_limits<std::uint64_t>::max(),
                                 .threads = std::numeric_limits<std::size_t>::max()};

struct Rank {
  RankReport report;
  Record record;
  std::string printed;
  std::string errors;

  std::string host() const { return report.host.data(); }
};

std::string advice_on(const fs::path& shared) {
  return text("Every node must be able to write in ", shared.string(),
              " and run programs from there. --shared-folder names another folder.");
}

fs::path shared_folder_of(const Cluster& cluster) {
  fs::path folder = cluster.shared_folder.empty() ? cluster.start_folder : cluster.shared_folder;
  if (access(folder.c_str(), W_OK) != 0) {
    throw Fault("the shared folder is missing or closed to you. " + advice_on(folder));
  }
  return folder;
}

// The first lines with words in them: Open MPI's messages are long, and drawn round with dashes.
std::string gist_of(const std::string& said) {
  constexpr std::size_t most_lines = 8;
  Words lines;
  for (const std::string& line : split(said, '\n')) {
    if (line.find_first_not_of("-* \t\r") == std::string::npos) continue;
    if (lines.size() < most_lines) lines.push_back("  " + shortened(trimmed(line), 200));
  }
  return joined(lines, "\n");
}

std::vector<Rank> ranks_in(const fs::path& launch, const std::vector<Case>& cases,
                           const Submission& submission, const fs::path& program) {
  const auto own_file = [&](const fs::path& path) { return submission.file_at(path); };
  std::vector<Rank> ranks;
  for (const fs::directory_entry& entry : fs::directory_iterator(launch / ranks_folder)) {
    const fs::path& folder = entry.path();
    const std::string bytes = read_left_file(folder / report_file, sizeof(RankReport));
    if (bytes.size() < sizeof(RankReport)) continue;
    const auto report = wire::Reader(bytes).get<RankReport>();
    const std::string record = read_left_file(folder / wire::record_file, most_read);
    ranks.push_back({report,
                     read_record(entries_of(record, {report.key}), cases, own_file, program),
                     read_left_file(folder / wire::stdout_file, 1 << 16),
                     read_left_file(folder / wire::stderr_file, 1 << 16)});
  }
  return ranks;
}

// Of the cases from which every rank has returned, from the first on.
std::vector<Outcome> outcomes_of(const std::vector<Rank>& ranks, const std::vector<Case>& cases) {
  std::vector<Outcome> outcomes;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    Outcome all;
    std::map<std::size_t, Values> results;
    for (const Rank& rank : ranks) {
      const Record::Call& call = rank.record.calls[index];
      if (call.returned == 0) return outcomes;
      results[call.outcome.results.size() - 1] = call.outcome.results.back();
      append(all.measures, call.outcome.measures);
      const auto [first, last] = call.printed_span;
      if (first < rank.printed.size()) all.printed += rank.printed.substr(first, last - first);
    }
    if (std::ssize(results) != cases[index].workers) return outcomes;
    for (auto& [rank, values] : results) all.results.push_back(std::move(values));
    outcomes.push_back(std::move(all));
  }
  return outcomes;
}

// What the rank says, and how much that explains: the others only follow the first that fails.
std::pair<int, std::string> complaint_of(const Rank& rank, const Limits& limits) {
  const auto said = [&](const std::string& what, const std::vector<Location>& places) {
    const std::string place =
        places.empty() ? "" : text(", at ", places.front().file, ":", places.front().line);
    return text("A rank on ", rank.host(), place, ": ", what);
  };
  for (const auto& [call, finding] : rank.record.findings) {
    if (finding.is_error()) return {3, said(finding.message, finding.locations)};
  }
  const std::optional<Exit>& exit = rank.report.exit;
  if (exit && exit->ending != Ending::exited) {
    const std::string ending = first_line(finding_for_ending(*exit, limits).message);
    return {rank.record.position.empty() ? 1 : 2, said(ending, rank.record.position)};
  }
  return {0, rank.errors.empty() ? "" : said("\n" + gist_of(rank.errors), {})};
}

std::string why_unfinished(const std::vector<Rank>& ranks, const Limits& limits) {
  std::pair<int, std::string> clearest;
  for (const Rank& rank : ranks) clearest = std::max(clearest, complaint_of(rank, limits));
  std::string why = "the run on the cluster did not finish.";
  if (!clearest.second.empty()) why += "\n" + clearest.second;
  if (std::ranges::none_of(ranks, [](const Rank& rank) { return rank.record.calls[0].began; })) {
    why += text("\nThe launcher must suit Open MPI ", joined(tool_words("mpi_version"), ""),
                ", with which the program is linked. srun may need --mpi=pmix.");
  }
  return why;
}

void require_a_core_each(const std::vector<Rank>& ranks) {
  std::map<std::string, std::vector<const Rank*>> by_machine;
  for (const Rank& rank : ranks) by_machine[rank.report.boot_id.data()].push_back(&rank);
  for (const auto& [machine, neighbours] : by_machine) {
    Cores cores;
    for (const Rank* rank : neighbours) cores.add(rank->report.cores);
    if (cores.count() >= std::ssize(neighbours)) continue;
    throw Fault(text("the wall clock needs a core for each rank, and the launcher has put ",
                     count_of(neighbours.size(), "rank"), " on ", count_of(cores.count(), "core"),
                     " of ", neighbours.front()->host(),
                     ". Two threads of a core count once: srun may need --hint=nomultithread."));
  }
}

}  // namespace

ClusterJob::ClusterJob(Cluster cluster, fs::path program, const Submission& submission)
    : cluster_(std::move(cluster)),
      program_(std::move(program)),
      submission_(submission),
      shared_(shared_folder_of(cluster_)) {
  const std::lock_guard lock(fork_mutex());
  fs::copy_file(program_, shared_ / copied_program);
  fs::copy_file(library_folder() / keeper_program, shared_ / keeper_program);
  fs::permissions(shared_ / keeper_program, fs::perms::owner_all);  // an install drops the right
}

Exit ClusterJob::launch(const fs::path& folder, int ranks) const {
  Command command{.words = cluster_.launcher,
                  .environment = {"OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                                  "SLURM_KILL_BAD_EXIT=1"},
                  .is_launcher = true};
  append(command.words, {"-n", text(ranks)});
  // A module's compiler has a libstdc++ of its own, and ssh hands on no variables.
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH")) {
    append(command.words, {"env", text("LD_LIBRARY_PATH=", libraries)});
  }
  append(command.words,
         {shared_ / keeper_program, shared_ / copied_program, folder, text(cluster_.rank_seconds)});
  auto ending = std::async(std::launch::async, [&] {
    return run_process(command, cluster_.start_folder, folder / log_file, launcher_limits,
                       {.interval = rare_looks});
  });
  if (ending.wait_for(std::chrono::seconds(20)) == std::future_status::timeout) {
    const std::string said = harmless(gist_of(read_file(folder / log_file, most_read)));
    std::fprintf(stderr, "parlabs: still waiting for %s\n%s%s", cluster_.launcher.front().c_str(),
                 said.c_str(), said.empty() ? "" : "\n");
  }
  return ending.get();
}

Run ClusterJob::run(const std::vector<Case>& cases) {
  const ScratchFolder folder(shared_.path());
  write_calls(folder / wire::calls_file, cases);
  fs::create_directory(folder / ranks_folder);
  const int wanted = cases.back().workers;
  const Exit exit = launch(folder.path(), wanted);
  const std::vector<Rank> ranks = ranks_in(folder.path(), cases, submission_, program_);

  const auto failure = [&](const std::string& why) {
    const std::string said = gist_of(read_file(folder / log_file, most_read));
    return Fault(said.empty() ? why : text(why, "\n", cluster_.launcher.front(), " said:\n", said));
  };
  if (exit.ending == Ending::idle) {
    throw failure(text("the launcher has waited for ", queue_minutes,
                       " minutes. Get the nodes first, as with salloc, and grade in there."));
  }
  if (std::ssize(ranks) != wanted) {
    throw failure(text("the launcher started ", count_of(ranks.size(), "rank"), ", not ", wanted,
                       ". It needs a slot for each.\n", advice_on(shared_.path().parent_path())));
  }
  Run run;
  run.outcomes = outcomes_of(ranks, cases);
  if (run.outcomes.size() < cases.size()) {
    throw failure(why_unfinished(ranks, rank_limits(cluster_.rank_seconds)));
  }
  require_a_core_each(ranks);
  had_free_cpus_ =
      std::ranges::all_of(ranks, [](const Rank& rank) { return rank.report.had_free_cpu; });
  judge_outcomes(cases, run);
  return run;
}

}  // namespace parlabs
