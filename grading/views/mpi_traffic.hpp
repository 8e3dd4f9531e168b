// Who sends how much to whom, as a table of shaded cells.
#pragma once

#include <optional>

#include "report/view.hpp"
#include "views/mpi_traces.hpp"

namespace parlabs::mpi_views {

// Nothing if no message was sent.
std::optional<View> traffic_view(const Journal& journal);

}  // namespace parlabs::mpi_views
