// What lab 30 asks for. The oracles use no formula: they build each network, and search it.
#include <numeric>
#include <set>

#include "checks/cases.hpp"
#include "drawings.hpp"
#include "ladder.hpp"
#include "search.hpp"
#include "stages.hpp"

namespace parlabs {
namespace {

using enum Topology;

// The four smallest, and fresh ones.
std::set<int> sizes_of(const Family& family, Random& random) {
  const Ints fresh = random.integers(2, family.smallest + 4, family.largest);
  std::set<int> sizes(fresh.begin(), fresh.end());
  for (int more = 0; more < 4; ++more) sizes.insert(family.smallest + more);
  return sizes;
}

void specify_wiring(Spec& spec) {
  for (const Family& family : families) {
    for (const int size : sizes_of(family, spec.random)) {
      const Graph model = model_of(family.topology, size);
      const int nodes = std::ssize(model.nodes);
      Case test{text(family.name, ", size = ", size), "node_count", 1, {family.topology, size}};
      test.expect = expecting("node_count", nodes);
      spec.check(test);
      test.function = "neighbours";
      test.arguments.emplace_back(nodes);
      test.expect = [=](const Outcome& got) {
        expect_wiring(adjacency_of(model), got.result<Ints>());
      };
      const Added wiring = spec.check(test);
      if ((family.topology == illiac_mesh || family.topology == torus) && size == 4) {
        spec.draw(family.name, [=] { return wired(test.label, model, wiring->result<Ints>()); });
      } else if (family.topology == cube_connected_cycles && size == 3) {
        spec.draw("cycles", [=] { return wired(test.label, model, wiring->result<Ints>()); });
      }
    }
  }
}

void specify_figures(Spec& spec) {
  std::vector<Growth> growths;
  for (const Family& family : families) {
    growths.push_back({family.name});
    for (const int size : sizes_of(family, spec.random)) {
      const Graph model = model_of(family.topology, size);
      const Figures right = searched(model, size <= family.largest_cut);
      growths.back().cases.emplace_back(model.nodes.size(),
                                        spec.check(figures_case(family.topology, size, right)));
    }
  }
  // Where books differ.
  spec.check(figures_case(cube_connected_cycles, 3, {0, 6, 0, 0, 0}));
  spec.check(figures_case(cube_connected_cycles, 4, {0, 8, 0, 0, 0}));
  spec.check(figures_case(star, 9, {0, 0, 4, 0, 0}));
  spec.draw("diameter", [=] { return grown("diameter", &Figures::diameter, growths); });
  spec.draw("bisection", [=] { return grown("bisection", &Figures::bisection, growths); });
  climb_the_ladder(spec);
}

// Checks some of the ways through one network, and its load under a few patterns.
void check_stages(Spec& spec, Multistage network, const std::string& name, int stages) {
  const int count = 1 << stages;
  const Graph model = model_of(network, stages);
  const std::string label = text(name, ", stages = ", stages);
  const auto check_lines = [&](int from, int to) {
    return spec.check(lines_case(label, network, stages, model, from, to));
  };
  const auto any_line = [&] { return spec.random.integer(0, count - 1); };
  check_lines(0, count - 1);
  check_lines(count - 1, 0);
  for (const int from : spec.random.integers(4, 0, count - 1)) check_lines(from, any_line());
  if (stages == 3) {
    const std::vector<Message> pair = {{2, 7, check_lines(2, 7)}, {6, 4, check_lines(6, 4)}};
    spec.draw(name, [=] { return switched(label, model, count, pair); });
  }
  if (stages > 6) return;

  Ints straight(count);
  std::iota(straight.begin(), straight.end(), 0);
  Ints dealt = straight;  // like a matrix transposed, which blocks more than chance does
  for (int& to : dealt) to = (to << stages / 2) % count + (to << stages / 2) / count;
  Ints drawn = straight;
  for (int& to : drawn) std::swap(to, drawn[any_line()]);
  for (const Ints& outputs : {straight, dealt, drawn}) {
    spec.check(load_case(label, network, stages, model, outputs));
  }
}

void specify_multistage(Spec& spec) {
  for (const int stages : {1, 2, 3, 4, 5, 6, spec.random.integer(7, 10)}) {
    check_stages(spec, Multistage::butterfly, "butterfly", stages);
    check_stages(spec, Multistage::omega, "omega", stages);
  }
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["wiring"] = parlabs::specify_wiring;
  parts["figures"] = parlabs::specify_figures;
  parts["multistage"] = parlabs::specify_multistage;
}
