// What the profiler tells the judge's views, and its bytes in a trace.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "driver/wire.hpp"

namespace parlabs::gpusim::profile {

inline constexpr const char* trace_name = "cuda_profile";
inline constexpr int lanes_in_a_warp = 32;
inline constexpr int most_warps = 32;
inline constexpr std::size_t most_steps = 48;

struct Place {
  std::uint32_t file = 0;  // in Profile::files
  std::int32_t line = 0;   // 0 in a library's own kernel

  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr)
};

// Over all launches.
struct Line {
  Place place;
  double instructions = 0;
  double lanes = 0;  // active ones, summed over the instructions
  double sectors = 0;
  double spare_sectors = 0;  // those that the same bytes, side by side, would not need
  double wavefronts = 0;
  double spare_wavefronts = 0;
};

// Instructions that the warps of a block issue without a change of lanes, up to a barrier.
struct Step {
  Place place;  // of most of its work
  std::uint32_t instructions = 0;
  std::uint32_t ends_at_barrier = 0;
  // The `period` steps that end with this one are taken so many times in a row.
  std::uint32_t times = 1;
  std::uint32_t period = 1;
  std::array<std::uint32_t, most_warps> lanes{};  // by warp; none if it does not take the step

  bool operator==(const Step&) const = default;
};

// Of one block.
struct Course {
  enum class End : std::uint32_t { finished, cut, stopped };

  std::string kernel;
  std::string block;
  std::uint64_t launch = 0;  // counted from 1
  std::uint32_t warps = 0;
  End end = End::finished;
  std::vector<Step> steps;
};

// One instruction of one warp.
struct Access {
  enum class Verb : std::uint32_t { load, store, atomic };
  struct Facts {
    Place place{};
    Verb verb = Verb::load;
    std::uint32_t warp = 0;
    std::uint32_t size = 0;                                  // in bytes, for each lane
    std::uint32_t lanes = 0;                                 // none if there was no such access
    std::uint32_t needed = 0;                                // wavefronts or sectors
    std::uint32_t spare = 0;                                 // of those
    std::array<std::uint32_t, lanes_in_a_warp> offsets{};    // in bytes, from the array's start
    std::array<std::uint8_t, lanes_in_a_warp> wavefronts{};  // that serves each lane, from 0
  };

  std::string array;
  Facts facts;
};

struct Profile {
  std::uint64_t launches = 0;
  std::uint64_t instructions = 0;
  std::uint64_t followed = 0;  // of those; the lines' shares of the rest are estimates
  std::uint32_t is_final = 0;  // no launch came after these
  std::vector<std::string> files;
  std::vector<Line> lines;
  Course course;
  Access worst_shared;
  Access worst_global;
};

// Calls `visit` with each field, in the order of the bytes.
template <class MaybeConstProfile, class Visit>
void for_each_field(MaybeConstProfile& profile, Visit visit) {
  auto& course = profile.course;
  [&](auto&... fields) { (visit(fields), ...); }(
      profile.launches, profile.instructions, profile.followed, profile.is_final, profile.files,
      profile.lines, course.kernel, course.block, course.launch, course.warps, course.end,
      course.steps, profile.worst_shared.array, profile.worst_shared.facts,
      profile.worst_global.array, profile.worst_global.facts);
}

template <class T>
void put(wire::Writer<std::string>& writer, const T& field) {
  if constexpr (std::is_same_v<T, std::string>) {
    writer.put_text(field);
  } else if constexpr (requires { field.capacity(); }) {
    writer.put<std::uint32_t>(field.size());
    for (const auto& item : field) put(writer, item);
  } else {
    writer.put(field);
  }
}

template <class T>
void get(wire::Reader& reader, T& field) {
  if constexpr (std::is_same_v<T, std::string>) {
    field = reader.get_text();
  } else if constexpr (requires { field.capacity(); }) {
    for (auto count = reader.get<std::uint32_t>(); count > 0; --count) {
      get(reader, field.emplace_back());
    }
  } else {
    field = reader.get<T>();
  }
}

inline std::string to_bytes(const Profile& profile) {
  std::string bytes;
  wire::Writer writer(bytes);
  for_each_field(profile, [&](const auto& field) { put(writer, field); });
  return bytes;
}

// Throws wire::Malformed if the bytes end early. The values may be anything.
inline Profile from_bytes(std::string_view bytes) {
  Profile profile;
  wire::Reader reader(bytes);
  for_each_field(profile, [&](auto& field) { get(reader, field); });
  return profile;
}

}  // namespace parlabs::gpusim::profile
