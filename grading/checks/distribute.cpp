#include "checks/distribute.hpp"

namespace parlabs {

std::vector<std::vector<double>> distribute(const std::vector<double>& whole, int items,
                                            int workers) {
  std::vector<std::vector<double>> blocks;
  auto next = whole.begin();
  const std::size_t item_length = items == 0 ? 0 : whole.size() / items;
  for (int worker = 0; worker < workers; ++worker) {
    const auto first = next;
    for (int card = worker; card < items; card += workers) next += item_length;
    blocks.emplace_back(first, next);
  }
  return blocks;
}

}  // namespace parlabs
