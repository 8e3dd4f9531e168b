// What lab 19 asks for.
#include "checks/cases.hpp"
#include "simd.hpp"

namespace parlabs {
namespace {

using Bytes = std::vector<Byte>;

// On both sides of a whole number of vectors, with 4, 8 and 16 lanes.
constexpr int sizes[] = {1, 2, 3, 4, 5, 8, 15, 16, 17, 31, 64, 67, 0, 4999};
// All that a timed case reads is under 256 KB, so it stays in the cache.
constexpr int timed_size = 2051;

Bytes bytes_of(const Ints& values) {
  return {values.begin(), values.end()};
}

Ints ints_of(const Bytes& bytes) {
  return {bytes.begin(), bytes.end()};
}

// The more rounds, the fainter the layer, so that the last ones do not cover up the first.
Case blending(Random& random, int n, int rounds) {
  const Ints pixels = random.integers(n, 0, 255);
  Ints canvas = random.integers(n, 0, 255);
  const Ints opacities = random.integers(rounds, 0, 255 / rounds + (rounds > 1));
  Case test{.label = count_of(n, "pixel"), .function = "blend"};
  test.arguments = {bytes_of(pixels), bytes_of(opacities), bytes_of(canvas)};
  for (int i = 0; i < n; ++i) {
    int& pixel = canvas[i];
    const int goal = pixels[i];
    for (const int opacity : opacities) pixel += (goal - pixel) * opacity >> 8;
  }
  test.expect = [canvas](const Outcome& got) {
    expect_equal("canvas", ints_of(got.result<Bytes>()), canvas);
  };
  return test;
}

// With few colours, many pixels are transparent, and many are painted in the colour they have.
Case painting(Random& random, int n, int rounds) {
  const Byte colours[] = {transparent, 1, 128, 255, static_cast<Byte>(random.integer(2, 254))};
  Ints strip = random.integers(n * rounds, 0, 4);
  Ints screen = random.integers(n, 0, 4);
  for (int& pixel : strip) pixel = colours[pixel];
  for (int& pixel : screen) pixel = colours[pixel];
  Case test{.label = count_of(n, "pixel"), .function = "paint"};
  test.arguments = {bytes_of(strip), bytes_of(screen), output<int>(rounds)};
  Ints changed(rounds);
  const int* next = strip.data();
  for (int& count : changed) {
    for (int& shown : screen) {
      const int colour = *next++;
      if (colour == transparent || colour == shown) continue;
      shown = colour;
      ++count;
    }
  }
  test.expect = [screen, changed](const Outcome& got) {
    expect_equal("screen", ints_of(got.result<Bytes>(0)), screen);
    const Ints returned = got.result<Ints>(1);
    for (std::size_t round = 0; round < changed.size(); ++round) {
      expect_equal("the number of changed pixels", returned[round], changed[round]);
    }
  };
  return test;
}

Case searching(Random& random, int n, int rounds) {
  const auto any = [&] { return static_cast<Byte>(random.integer(0, 255)); };
  std::vector<Offer> offers(n);
  for (Offer& offer : offers) offer = {"an offer", any(), any(), any()};
  std::vector<Search> searches(rounds);
  for (Search& search : searches) search = {any(), any(), any()};
  if (n > 0) searches.push_back({offers.back().price, offers.back().weight, offers.back().days});
  if (n > 1) searches.push_back({255, 255, 255});
  Ints counts;
  for (const Search& search : searches) {
    int& count = counts.emplace_back(n);
    for (const Offer *offer = offers.data(), *end = offer + n; offer != end; ++offer) {
      count -= offer->price > search.most_price || offer->weight > search.most_weight ||
               offer->days > search.most_days;
    }
  }
  return {.label = count_of(n, "offer"),
          .function = "count_offers",
          .arguments = {offers, searches},
          .expect = expecting("counts", counts)};
}

// Nothing rounds on these inputs, so every order of the additions gives the same sum.
Case measuring(Random& random, int n, int rounds) {
  const std::vector<float> a = random.halves(n, 8);
  const std::vector<float> strip = random.halves(n + rounds - 1, 8);
  std::vector<double> distances(rounds);
  for (int round = 0; round < rounds; ++round) {
    double& distance = distances[round];
    for (const float *x = a.data(), *y = strip.data() + round, *end = x + n; x != end; ++x, ++y) {
      distance += *x * *x - 2 * *x * *y + *y * *y;
    }
  }
  const auto expect = [=](const Outcome& got) {
    const auto returned = got.result<std::vector<float>>();
    for (int round = 0; round < rounds; ++round) {
      expect_near("the squared distance", returned[round], {distances[round], 0});
    }
  };
  return {.label = count_of(n, "element"),
          .function = "squared_distance",
          .arguments = {a, strip, output<float>(rounds)},
          .expect = expect};
}

void specify(Spec& spec, Case (*make)(Random&, int, int), const char* baseline, int rounds) {
  for (const int n : sizes) spec.check(make(spec.random, n, 1));
  spec.check(make(spec.random, 37, 5));
  spec.measure("gain", spec.against_baseline(baseline, [=](Random& random) {
    return make(random, timed_size, rounds);
  }));
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["aliasing"] = [](Spec& spec) { specify(spec, blending, "scalar_blend", 128); };
  parts["branches"] = [](Spec& spec) { specify(spec, painting, "scalar_paint", 64); };
  parts["layout"] = [](Spec& spec) { specify(spec, searching, "scalar_count", 512); };
  parts["reduction"] = [](Spec& spec) { specify(spec, measuring, "scalar_distance", 128); };
}
