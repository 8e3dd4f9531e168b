// Task reductions: each member gets a private copy of the variables, and g++'s code merges them.
#include <cstdint>
#include <cstring>
#include <span>

#include "ompclock/gomp/unsupported.hpp"
#include "ompclock/team.hpp"

namespace parlabs::ompclock {
namespace {

// The words with which g++ describes one construct's reductions. Its Variables follow it.
struct Reduction {
  struct Variable {
    std::uintptr_t original;
    std::uintptr_t offset;  // within a member's copies
    std::uintptr_t unused;
  };

  std::uintptr_t count;
  std::uintptr_t bytes_per_member;
  std::uintptr_t copies;  // on entry, their alignment
  std::uintptr_t allocator;
  std::uintptr_t next;
  std::uintptr_t unused;
  std::uintptr_t copies_end;

  // `address` is of the variable itself or of any member's copy.
  const Variable* find(std::uintptr_t address) const {
    const bool is_copy = address >= copies && address < copies_end;
    for (const Variable& variable : std::span(reinterpret_cast<const Variable*>(this + 1), count)) {
      if (is_copy ? (address - copies) % bytes_per_member == variable.offset
                  : address == variable.original) {
        return &variable;
      }
    }
    return nullptr;
  }
};

Reduction& reduction_at(std::uintptr_t* words) {
  return *reinterpret_cast<Reduction*>(words);
}

void allocate_copies(Reduction& reduction, int members) {
  const std::size_t bytes = reduction.bytes_per_member * members;
  void* copies = std::memset(gomp::allocate(bytes, reduction.copies).release(), 0, bytes);
  reduction.copies = reinterpret_cast<std::uintptr_t>(copies);
  reduction.copies_end = reduction.copies + bytes;
}

struct Remapped {
  std::uintptr_t copy;
  std::uintptr_t original;
};

Remapped remap(std::uintptr_t address) {
  for (const TaskGroup* group = current_task().group.get(); group; group = group->outer.get()) {
    if (group->reduction == nullptr) continue;
    const Reduction& reduction = reduction_at(group->reduction);
    if (const Reduction::Variable* variable = reduction.find(address)) {
      const std::uintptr_t own = current_member().number * reduction.bytes_per_member;
      return {reduction.copies + own + variable->offset, variable->original};
    }
  }
  gomp::unsupported("in_reduction without a matching task reduction");
}

}  // namespace

extern "C" {

void GOMP_taskgroup_reduction_register(std::uintptr_t* words) {
  allocate_copies(reduction_at(words), current_member().team->size);
  current_task().group->reduction = words;
}

void GOMP_taskgroup_reduction_unregister(std::uintptr_t* words) {
  std::free(reinterpret_cast<void*>(reduction_at(words).copies));
}

// Replaces each address with this member's copy; the first `originals` also get theirs appended.
void GOMP_task_reduction_remap(std::size_t count, std::size_t originals,
                               std::uintptr_t* addresses) {
  for (std::size_t i = 0; i < count; ++i) {
    const Remapped remapped = remap(addresses[i]);
    addresses[i] = remapped.copy;
    if (i < originals) addresses[count + i] = remapped.original;
  }
}

unsigned GOMP_parallel_reductions(gomp::Body body, void* data, unsigned threads,
                                  unsigned /*binding*/) {
  std::uintptr_t* words = *static_cast<std::uintptr_t**>(data);
  const int size = team_size_for(threads);
  allocate_copies(reduction_at(words), size);
  const auto group = std::make_shared<TaskGroup>(TaskGroup{.outer = nullptr, .reduction = words});
  gomp::runtime::run_region(threads, body, [&] {
    current_task().group = group;
    body(data);
  });
  return size;
}

}  // extern "C"
}  // namespace parlabs::ompclock
