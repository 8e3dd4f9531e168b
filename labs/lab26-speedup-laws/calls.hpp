// For grader.cpp: the cases of lab 26's functions, and what each must return.
#pragma once

#include <algorithm>

#include "checks/cases.hpp"
#include "film.hpp"
#include "schedule.hpp"

namespace parlabs {

inline Near about(double value) {
  return {value, 1e-5 * value + 1e-6};
}

struct Setting {
  double serial;
  int processors;
  double overhead = 0;
  double growth = 1;  // only sun_ni is told
};

inline double simulated(const std::string& law, const Setting& at) {
  Work work = (law == "gustafson" ? all_in_time : job_for)(at.processors, at.serial);
  if (law == "sun_ni") work.parallel *= at.growth;
  return work.speedup_on(at.processors, at.overhead);
}

inline Case of_law(const std::string& law, const Setting& at, Near right) {
  const bool grows = law == "sun_ni";
  return formula_case(
      law,
      text("serial = ", at.serial, ", processors = ", at.processors,
           grows ? text(", growth = ", at.growth) : "", ", overhead = ", at.overhead),
      grows ? Values{at.serial, at.processors, at.growth, at.overhead}
            : Values{at.serial, at.processors, at.overhead},
      right,
      at.overhead > 0 ? "The overhead lengthens the parallel run alone, and is not divided."
                      : "Divide the time that one processor would need for this job, at "
                        "its full size, by the time of the parallel run.");
}

// The times of a job, with errors that cancel in a fit by least squares, but not in other fits.
inline Case fitting(Random& random, int runs, double noise) {
  const double serial = random.integer(50, 600) / 1000.0;
  const double scale = random.integer(2, 90);
  Doubles seconds;
  for (int p = 1; p <= runs; ++p) seconds.push_back(scale * job_for(p, serial).time_on(p));
  for (int p = 2; p < runs; ++p) {
    const double error = scale * noise * random.real(0.5, 1) / p * (p % 2 == 0 ? 1 : -1);
    seconds[p - 2] += error * (p - 1);
    seconds[p - 1] -= error * 2 * p;
    seconds[p] += error * (p + 1);
  }
  return formula_case("fit_fraction", "seconds = " + listed(seconds), {seconds}, about(serial),
                      noise > 0
                          ? "These times are noisy, so all of them count, the first no more than "
                            "the others. The fitted time on one thread is not seconds[0]."
                          : "Fit a straight line to the times against 1 / p. Which part of it is "
                            "the serial time, and what does the whole job take on one thread?");
}

inline Case measuring(int serial_steps, int piece_steps, int threads) {
  return {.label = text("most_threads = ", threads),
          .function = "measure",
          .workers = threads,
          .arguments = {serial_steps, piece_steps, threads, 0.0},
          .expect = [=](const Outcome& got) {
            expect_equal("the number of times", got.result<Doubles>().size(), threads);
          }};
}

inline Case film(const Ints& words, int threads) {
  Ints frames;
  Ints ratings;
  for (int time = 0; const int word : words) {
    frames.push_back(render(time += decode(word)));
    ratings.push_back(rate(frames.back()));
  }
  const int poster = words.empty() ? -1 : std::ranges::max_element(ratings) - ratings.begin();
  const auto expect = [=](const Outcome& got) {
    expect_equal("frames", got.result<Ints>(1), frames);
    const int index = got.result<int>();
    if (index > poster && index < std::ssize(words) && ratings[index] == ratings[poster]) {
      wrong(text("the poster is frame ", index, ", but ", poster, " is as good, and earlier"));
    }
    expect_equal("the poster's index", index, poster);
  };
  return team_case("make_film", count_of(words.size(), "word"), threads,
                   {words, output<int>(words.size())}, expect);
}

}  // namespace parlabs
