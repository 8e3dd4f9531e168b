// Ends a run that needs something the run time lacks, with a finding that names it.
#pragma once

namespace parlabs::gomp {

[[noreturn]] void unsupported(const char* feature);

}  // namespace parlabs::gomp

// Defines a function that does only that. A real definition elsewhere in the program wins.
#define UNSUPPORTED_AS(symbol, feature)    \
  extern "C" [[gnu::weak]] void symbol() { \
    parlabs::gomp::unsupported(feature);   \
  }
#define UNSUPPORTED(symbol) UNSUPPORTED_AS(symbol, #symbol)
