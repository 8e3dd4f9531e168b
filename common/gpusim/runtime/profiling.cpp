#include "gpusim/runtime/profiling.hpp"

#include <bit>

#include "driver/record.hpp"
#include "gpusim/profile/profiler.hpp"
#include "gpusim/runtime/context.hpp"

namespace parlabs::gpusim {
namespace {

Profiler* profiler = nullptr;  // it is needed after the global variables are gone
std::uint64_t launches = 0;
int recorded_for_news = 0;

void record_profile(bool is_final) {
  profile::Profile snapshot = profiler->snapshot();
  snapshot.is_final = is_final ? 1 : 0;
  record::trace(profile::trace_name, to_bytes(snapshot));
}

}  // namespace

void prepare_profile() {
  if (profiler != nullptr || !record::is_traced()) return;
  profiler = new Profiler;
  context().simulator.follow_with(*profiler);
}

// The program may crash or be stopped at any time, so it records now and then. The last one counts.
void add_to_profile(const LaunchReport& report) {
  constexpr int most_news = 32;
  constexpr std::uint64_t first_launches = 16;
  if (profiler == nullptr) return;
  const bool is_news = profiler->launch_ended(report) && ++recorded_for_news <= most_news;
  if (++launches <= first_launches || std::has_single_bit(launches) || is_news) {
    record_profile(false);
  }
}

void record_final_profile() {
  if (profiler != nullptr) record_profile(true);
}

}  // namespace parlabs::gpusim
