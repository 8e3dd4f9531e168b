// `parlabs bench run`: whole programs of each model, small and large, beside a plain build.
#pragma once

namespace parlabs {

// `unit` is U in seconds. Throws Fault if `run` finds an error, or prints another result.
void bench_run(double unit);

}  // namespace parlabs
