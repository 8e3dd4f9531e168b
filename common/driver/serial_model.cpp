// The model of a part with one thread in one process: there is nothing to set up.
#include "driver/model.hpp"

namespace parlabs::model {

void start(int& /*argc*/, char**& /*argv*/) {}
int join(int /*workers*/) {
  return 0;
}
void begin_region() {}
void end_region() {}
void leave() {}
void stop() {}

}  // namespace parlabs::model
