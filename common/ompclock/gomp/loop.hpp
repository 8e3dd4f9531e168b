// A loop as g++ hands it to libgomp, and the ways to deal out its iterations without any state.
#pragma once

#include <omp.h>

#include <algorithm>

namespace parlabs::gomp {

using Unsigned = unsigned long long;

// From `first` up to `last`: iterations counted from 0, or values of the loop variable.
struct Chunk {
  Unsigned first = 0;
  Unsigned last = 0;

  bool empty() const { return first == last; }
};

struct Schedule {
  omp_sched_t kind = omp_sched_dynamic;
  Unsigned chunk = 1;  // 0 for a static schedule's one run a thread
};

// A loop in either direction, signed or not. Its arithmetic wraps, which serves both.
class Loop {
 public:
  Loop() = default;
  Loop(long start, long end, long step)
      : Loop(step > 0, step > 0 ? start >= end : start <= end, start, end, step) {}
  Loop(bool up, Unsigned start, Unsigned end, Unsigned step)
      : Loop(up, up ? start >= end : start <= end, start, end, step) {}

  Unsigned count() const { return count_; }
  Chunk values(Chunk iterations) const { return {value(iterations.first), value(iterations.last)}; }

 private:
  Loop(bool up, bool empty, Unsigned start, Unsigned end, Unsigned step)
      : start_(start), end_(end), step_(step) {
    if (!empty) count_ = up ? (end - start - 1) / step + 1 : (start - end - 1) / -step + 1;
  }

  // The step past the last iteration could overflow the loop variable; its bound cannot.
  Unsigned value(Unsigned iteration) const {
    return iteration == count_ ? end_ : start_ + iteration * step_;
  }

  Unsigned start_ = 0;
  Unsigned end_ = 0;
  Unsigned step_ = 1;
  Unsigned count_ = 0;
};

// Run `index` of `count` iterations that are cut into `parts` even runs.
inline Chunk even_share(Unsigned count, Unsigned parts, Unsigned index) {
  const auto start = [&](Unsigned part) {
    return part * (count / parts) + std::min(part, count % parts);
  };
  return {start(index), start(index + 1)};
}

// Run `index` of `count` iterations that are cut into runs of `size`. Empty past the last.
inline Chunk sized_share(Unsigned count, Unsigned size, Unsigned index) {
  const Unsigned first = std::min(count, index * size);
  return {first, first + std::min(size, count - first)};
}

// What schedule(static, size) gives a thread after the `taken` chunks that it has had.
inline Chunk static_share(Unsigned count, Unsigned size, int thread, int threads, Unsigned taken) {
  if (size > 0) return sized_share(count, size, taken * threads + thread);
  return taken == 0 ? even_share(count, threads, thread) : Chunk{};
}

}  // namespace parlabs::gomp
