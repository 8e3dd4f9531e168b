// The labs' kernels, each file in a namespace of its own, since they share names.
#pragma once

// What those files include must not land in a namespace.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

// clang-format off
// NOLINTBEGIN(bugprone-suspicious-include)
namespace lab05 {
#include "reduce.hpp"
namespace starter {
#include "lab05-divergent-reduction/starter/strided.cu"
}
namespace strided {
#include "lab05-divergent-reduction/solution/strided.cu"
}
namespace sequential {
#include "lab05-divergent-reduction/solution/sequential.cu"
}
namespace shuffle {
#include "lab05-divergent-reduction/solution/shuffle.cu"
}
}

namespace lab20 {
#include "vector_add.hpp"
namespace repair {
#include "lab20-vector-add/solution/repair.cu"
}
namespace stride {
#include "lab20-vector-add/solution/stride.cu"
}
}

namespace lab22 {
#include "product.hpp"
namespace ragged {
#include "lab22-shared-tiles/solution/ragged.cu"
}
}

namespace lab23 {
#include "transpose.hpp"
namespace tiled {
#include "lab23-transpose/solution/tiled.cu"
}
namespace padded {
#include "lab23-transpose/solution/padded.cu"
}
}

namespace lab25 {
#include "histogram.hpp"
#include "scan.hpp"
namespace blocks {
#include "lab25-scan-histogram/solution/scan.cu"
}
namespace private_copies {
#include "lab25-scan-histogram/solution/histogram.cu"
}
}
// NOLINTEND(bugprone-suspicious-include)
// clang-format on
