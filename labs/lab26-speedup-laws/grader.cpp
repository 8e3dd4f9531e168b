// What lab 26 asks for. The formulas are held against the schedules of schedule.hpp.
#include <cmath>

#include "calls.hpp"
#include "checks/cases.hpp"
#include "checks/worst.hpp"
#include "drawings.hpp"
#include "fit.hpp"

namespace parlabs {
namespace {

void specify_laws(Spec& spec) {
  spec.check(of_law("amdahl", {0.4, 10}, {2.17, 0.005}));
  spec.check(of_law("amdahl", {0.1, 9}, about(5)));
  spec.check(of_law("amdahl", {0.1, 40'000}, {10, 0.005}));
  spec.check(of_law("gustafson", {0.4, 10}, about(6.4)));
  spec.check(of_law("sun_ni", {.serial = 0.4, .processors = 10, .growth = 1}, {2.17, 0.005}));
  spec.check(of_law("sun_ni", {.serial = 0.4, .processors = 10, .growth = 10}, about(6.4)));
  std::vector<Setting> settings = {{0.5, 1}, {0, 7, 0, 3}, {1, 7, 0, 3}, {0.2, 4, 0.1, 8}};
  for (Random& random = spec.random; settings.size() < 12;) {
    settings.push_back({random.integer(1, 600) / 1000.0, random.integer(2, 40),
                        random.integer(1, 300) / 1000.0, random.integer(5, 900) / 10.0});
  }
  std::map<std::string, std::vector<LawSample>> samples;
  for (const char* law : {"amdahl", "gustafson", "sun_ni"}) {
    const auto check = [&](const Setting& at) {
      const double right = simulated(law, at);
      return LawSample{at.processors, right, spec.check(of_law(law, at, about(right)))};
    };
    for (const Setting& at : settings) check(at);
    for (const int p : {1, 2, 4, 6, 8, 12, 16, 20, 24, 28, 32}) {
      samples[law].push_back(check({0.2, p, (p - 1) / 200.0, std::pow(p, 1.5)}));
    }
  }
  spec.draw("laws", [=] {
    return Picture{"f = 0.2, overhead = 0.005 (p - 1), G = p^1.5", law_curves(samples)};
  });
}

void check_prices(Spec& spec, const Program& program) {
  Random& random = spec.random;
  const Machines machines(program);
  const auto label = text("serial = ", program.serial, ", overhead_each = ", program.overhead_each);
  for (const int p : {1, 4, random.integer(5, largest_machine)}) {
    spec.check(
        formula_case("efficiency", text(label, ", processors = ", p), {program, p},
                     about(machines.efficiency(p)),
                     "It is the speedup for each processor. The first one adds no overhead."));
  }
  for (const double least : {0.6, random.integer(5, 99) / 100.0}) {
    Case test{text(label, ", least = ", least), "most_processors", 1, {program, least}};
    test.expect = [=](const Outcome& got) { machines.expect_most(got.result<int>(), least); };
    spec.check(test);
  }
  const Prices fresh{10.0 * random.integer(50, 900), 1.0 * random.integer(20, 400)};
  for (const Prices prices : {Prices{1000, 100}, {1000, 0}, {0, 100}, fresh}) {
    Case test{text(label, ", base = ", prices.base, ", each = ", prices.each), "best_buy"};
    test.arguments = {program, prices};
    test.expect = [=](const Outcome& got) { machines.expect_best(got.result<int>(), prices); };
    spec.check(test);
  }
}

void specify_price(Spec& spec) {
  std::vector<Program> programs = {{0.1, 0}, {0.05, 0.001}, {0, 0}, {1, 0}, {0, 0.01}};
  while (programs.size() < 9) {
    programs.push_back({spec.random.integer(1, 200) / 1e3, spec.random.integer(1, 200) / 1e5});
  }
  for (const Program& program : programs) check_prices(spec, program);
}

void specify_fit(Spec& spec) {
  Random& random = spec.random;
  const auto check = [&](int p, double speedup, double serial) {
    spec.check(formula_case("serial_fraction", text("processors = ", p, ", speedup = ", speedup),
                            {p, speedup}, about(serial),
                            "Put your result back into Amdahl's law."));
  };
  for (const int p : {3, 2, 11, random.integer(12, 99)}) check(p, p - 1, 1.0 / (p - 1) / (p - 1));
  for (const double serial : {0.0, 0.4, random.real(0.01, 0.3), random.real(0.3, 0.9)}) {
    const int p = random.integer(2, 64);
    check(p, job_for(p, serial).speedup_on(p), serial);
  }
  for (const int runs : {2, 5}) spec.check(fitting(random, runs, 0));
  for (const int runs : {3, 8, 13}) spec.check(fitting(random, runs, 0.02));
  for (const int threads : {2, 3}) spec.check(measuring(500, 1, threads));

  std::vector<Timed> jobs;
  for (const int steps : {random.integer(30'000, 100'000), random.integer(150'000, 450'000)}) {
    const int piece = random.integer(450, 550);
    const double serial = 1.0 * steps / (steps + Job::pieces * piece);
    const Timed job = jobs.emplace_back(spec.time(measuring(steps, piece, 8)));
    const auto error = [=] { return std::fmin(1, std::abs(job->result<double>(1) - serial)); };
    measure_worst(spec, "error", Cost(error));
  }
  spec.draw("fit", [=] { return Picture{"Two jobs, and your fits", fitted_curves(jobs)}; });
}

void specify_film(Spec& spec) {
  const auto words = [&](int n) { return spec.random.integers(n, 1, 999'999'999); };
  constexpr int sizes[][2] = {{1, 1}, {5, 1}, {0, 2}, {1, 3}, {3, 8}, {10, 3}, {37, 5}, {131, 8}};
  for (const auto& [n, threads] : sizes) spec.check(film(words(n), threads));
  // A word of 0 repeats the frame before, so here the best frame is in several threads' shares.
  Ints still = words(2);
  still.resize(23);
  for (const Ints& equal : {Ints(9), still}) spec.check(film(equal, 4));
  spec.time(film(Ints(9), 4));  // on the clock, no luck decides which thread finishes first

  constexpr int n = 607;
  constexpr double steps = n * (decode_steps + render_steps + rate_steps);
  constexpr double credited_loops = 1.25;  // room to decode each word twice, as a scan may
  std::map<int, Timed> runs;
  runs.emplace(spec.team,
               spec.speedup(film(words(n), 1), film(words(n), spec.team), steps, credited_loops));
  for (const int p : {1, 2, 4, 16}) runs.emplace(p, spec.time(film(words(n), p)));
  spec.draw("film", [=] { return Picture{"Your film, among Amdahl's curves", film_curves(runs)}; });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["laws"] = parlabs::specify_laws;
  parts["price"] = parlabs::specify_price;
  parts["fit"] = parlabs::specify_fit;
  parts["film"] = parlabs::specify_film;
}
