// Inputs as they lie on the ranks before an MPI function is called.
#pragma once

#include <vector>

namespace parlabs {

// Cuts `whole`, which is `items` items of equal length, into consecutive blocks: each worker's
// block is as long as its hand would be if the items were dealt out like cards.
std::vector<std::vector<double>> distribute(const std::vector<double>& whole, int items,
                                            int workers);

}  // namespace parlabs
