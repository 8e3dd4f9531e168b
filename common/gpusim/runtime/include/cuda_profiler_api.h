// The two calls that mark a stretch for a profiler are among the runtime's.
#pragma once

#include "cuda_runtime_api.h"
