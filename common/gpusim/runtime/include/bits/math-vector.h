// Stands in for glibc's header, whose arm64 version names vector types that the device lacks.
#include <bits/libm-simd-decl-stubs.h>
