// The entry of a program that has its own main. All of it is one call, from before its global
// variables are made until after they are gone.
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <fstream>

#include "driver/entry.hpp"
#include "driver/faults.hpp"
#include "driver/model.hpp"
#include "driver/record.hpp"
#include "driver/wire.hpp"

namespace parlabs {
namespace {

constinit wire::Settings settings{};
constinit std::chrono::steady_clock::time_point start;
constinit pid_t first_process = 0;

void finish() {
  if (getpid() != first_process) return;  // a child of fork()
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  model::end_region();
  record::measure("wall_seconds", elapsed.count());
  record::returned({});
  model::leave();
  model::stop();
}

void load(int argc, char** argv, char** /*environment*/) {
  static const std::ios_base::Init streams;
  std::ifstream(record::path_of(wire::settings_file))
      .read(reinterpret_cast<char*>(&settings), sizeof(settings));
  record::open(settings.captured);
  record::started();
  model::start(argc, argv);
  watch_for_faults();
  model::join(1);
  record::began(0, 0);
  first_process = getpid();
  std::atexit(finish);  // the first to be registered is the last to run
  model::begin_region();
  start = std::chrono::steady_clock::now();
}

[[gnu::used, gnu::section(".init_array.00000")]] void (*const loader)(int, char**, char**) = load;

}  // namespace

std::optional<double> whole_program_seconds() {
  return settings.cpu_seconds;
}

}  // namespace parlabs
