#include "bench/solutions_bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "bench/measure.hpp"
#include "checks/cores.hpp"
#include "course/lab.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr int passes = 10;

// The rivals' kernels for the widest vectors that this processor has.
struct Vectors {
  std::string likwid{};      // the suffix of a kernel's name
  std::string likwid_fma{};  // the same, where it multiplies and adds
  std::string
      openblas_core{};  // which an OpenBLAS that is older than the processor does not choose
  Words flags{};
};

Vectors widest_vectors() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) {
    return {"_avx512", "_avx512_fma", "SkylakeX", {"-mprefer-vector-width=512"}};
  }
  if (__builtin_cpu_supports("avx2")) return {"_avx", "_avx_fma", "Haswell"};
  return {"_sse", "_sse"};
#else
  return {};
#endif
}

// That of one core. On some processors, sysconf adds up the caches of all its dies.
long last_cache_bytes() {
  return 1024 * std::atol(read_file("/sys/devices/system/cpu/cpu0/cache/index3/size").c_str());
}

double number_after(const std::string& printed, const std::string& key) {
  const std::size_t at = printed.find(key);
  if (at == std::string::npos)
    throw Fault("likwid-bench did not print \"" + key + "\":\n" + printed);
  return std::stod(printed.substr(at + key.size()));
}

// The two rates of one round.
struct Pair {
  double own;
  double rival;
  double share() const { return own / rival; }
};

class Contest {
 public:
  Contest() {
    const fs::path root = tools_folder();
    Words build = {required_tool("cxx", "g++"),
                   "-std=c++20",
                   "-O3",
                   "-march=native",
                   "-fopenmp",
                   "-I" + (root / "labs").string(),
                   "-I" + (root / "common").string(),
                   root / "grading/bench/solutions/timer.cpp"};
    for (const auto& [id, file] : {std::pair{"lab02", "partition.cpp"},
                                   {"lab02", "threads.cpp"},
                                   {"lab28", "triad.cpp"},
                                   {"lab28", "fma.cpp"},
                                   {"lab29", "blocked.cpp"}}) {
      const fs::path lab = find_lab(root, id);
      append(build, {"-I" + lab.string(), lab / "solution" / file});
    }
    append(build, vectors_.flags);
    append(build, {"-lopenblas", "-o", "timer"});
    run_to_success({build}, folder_.path());
  }

  long bytes() const { return bytes_; }

  Pair matvec(int threads) const {
    const std::string count = text("OPENBLAS_NUM_THREADS=", threads);
    double rival = timer("dgemv", threads, bytes_, {count});
    if (!vectors_.openblas_core.empty()) {
      rival = std::max(rival, timer("dgemv", threads, bytes_,
                                    {count, "OPENBLAS_CORETYPE=" + vectors_.openblas_core}));
    }
    return {timer("matvec", threads, bytes_, {idle_openblas}), rival};
  }

  Pair triad(int threads) const {
    const Likwid rival = likwid("stream" + vectors_.likwid_fma, threads, bytes_, passes);
    return {timer("triad", threads, bytes_, rival.same_cpus), rival.bandwidth};
  }

  Pair fma(int threads) const {
    const long in_cache = 15'360L * threads;
    const Likwid rival = likwid("peakflops" + vectors_.likwid_fma, threads, in_cache, 500'000);
    return {timer("fma", threads, in_cache, rival.same_cpus), rival.flops};
  }

  // An ideal sweep moves what a copy does: 16 bytes a point as likwid-bench counts, for 7 flops.
  // Write-allocate adds the same to both.
  Pair stencil(int threads) const {
    const Likwid roof = likwid("copy" + vectors_.likwid, threads, bytes_, passes);
    return {timer("stencil", threads, bytes_, roof.same_cpus), roof.bandwidth * 7 / 16};
  }

 private:
  static constexpr const char* idle_openblas = "OPENBLAS_NUM_THREADS=1";

  struct Likwid {
    double bandwidth;
    double flops;
    Words same_cpus;  // the environment that puts OpenMP's threads where its own were
  };

  double timer(const char* kernel, int threads, long bytes, const Words& environment) const {
    return std::stod(
        run_to_success({{"./timer", kernel, text(threads), text(bytes), text(passes)}, environment},
                       folder_.path()));
  }

  Likwid likwid(const std::string& kernel, int threads, long bytes, int iterations) const {
    const std::string printed =
        run_to_success({{"likwid-bench", "-t", kernel, "-w", text("N:", bytes, "B:", threads), "-i",
                         text(iterations)}},
                       folder_.path());
    Words places;
    for (const std::string& line : split(printed, '\n')) {
      if (line.starts_with("Group:"))
        places.push_back(text("{", number_after(line, "hwthread"), "}"));
    }
    if (std::ssize(places) != threads)
      throw Fault("likwid-bench ran on other threads than asked:\n" + printed);
    return {1e6 * number_after(printed, "MByte/s:"),
            1e6 * number_after(printed, "MFlops/s:"),
            {idle_openblas, "OMP_PROC_BIND=close", "OMP_PLACES=" + joined(places, ",")}};
  }

  ScratchFolder folder_;
  Vectors vectors_ = widest_vectors();
  // Well past the last cache, and within the memory that a command may have.
  long bytes_ = std::clamp(8 * last_cache_bytes(), 400'000'000L, 1'600'000'000L);
};

struct Row {
  const char* lab;
  const char* kernel;
  const char* rival;
  const char* unit;
  double goal;
  Pair (Contest::*measure)(int threads) const;
};

constexpr Row rows[] = {
    {"lab02", "y = Ax", "OpenBLAS dgemv", "GB/s", 0.9, &Contest::matvec},
    {"lab28", "triad", "likwid stream", "GB/s", 0.9, &Contest::triad},
    {"lab28", "FMA", "likwid peakflops", "GFLOP/s", 0.9, &Contest::fma},
    {"lab29", "stencil", "roofline, by likwid copy", "GFLOP/s", 0.8, &Contest::stencil}};

bool bench_row(const Contest& contest, const Row& row, int threads) {
  std::vector<Pair> pairs(5);
  std::ranges::generate(pairs, [&] { return (contest.*row.measure)(threads); });
  std::ranges::sort(pairs, {}, &Pair::share);
  const Pair median = pairs[pairs.size() / 2];
  const bool met = median.share() >= row.goal;
  fmt::print(
      "{:<6} {:<8} {:<25} {:>7} {:>8.1f} {:>7.1f} {:<8} {:>4.0f}% {:>4.0f} to {:>3.0f}% {:>4.0f}%  "
      "{}\n",
      row.lab, row.kernel, row.rival, threads, median.own / 1e9, median.rival / 1e9, row.unit,
      100 * median.share(), 100 * pairs.front().share(), 100 * pairs.back().share(), 100 * row.goal,
      met ? "met" : "MISSED");
  std::fflush(stdout);
  return met;
}

}  // namespace

bool bench_solutions(const std::vector<fs::path>& labs) {
  std::vector<Row> chosen;
  for (const Row& row : rows) {
    if (std::ranges::count(labs, row.lab, lab_id) > 0) chosen.push_back(row);
  }
  if (chosen.empty()) throw Fault("bench solutions measures lab02, lab28 and lab29");
  const Contest contest;
  fmt::print(
      "The median of five rounds, each of both sides, on {} MB (FMA: in the cache).\n\n"
      "lab    kernel   rival                     threads solution   rival          share        "
      "range  goal\n",
      contest.bytes() / 1'000'000);
  bool met = true;
  for (const Row& row : chosen) {
    for (const int threads : std::set{1, usable_cores()})
      met = bench_row(contest, row, threads) && met;
  }
  return met;
}

}  // namespace parlabs
