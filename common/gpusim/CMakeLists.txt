# The simulator itself, which knows nothing of the judge.
parlabs_add_runtime(gpusim
  ptx/analysis.cpp ptx/decode.cpp ptx/decode_arithmetic.cpp ptx/decode_collective.cpp
  ptx/decode_control.cpp ptx/decode_conversion.cpp ptx/decode_memory.cpp ptx/decoder.cpp
  ptx/decode_bits.cpp ptx/decode_call.cpp ptx/decode_half.cpp ptx/decode_integer.cpp
  ptx/half.cpp ptx/linking.cpp ptx/math_library.cpp ptx/out_of_scope.cpp
  ptx/known_bits.cpp ptx/line_table.cpp ptx/merging.cpp ptx/symbols.cpp ptx/syntax.cpp
  ptx/tokens.cpp ptx/address_folding.cpp ptx/definitions.cpp ptx/inlining.cpp ptx/simplify.cpp
  machine/accesses.cpp machine/arithmetic.cpp machine/block.cpp machine/collectives.cpp
  machine/execute.cpp machine/memory.cpp machine/module.cpp machine/paths.cpp machine/printing.cpp
  machine/conditions.cpp machine/fast_routines.cpp machine/services.cpp
  checks/addresses.cpp checks/barriers.cpp checks/counters.cpp checks/findings.cpp
  checks/launch_shape.cpp checks/member_masks.cpp checks/ordering.cpp checks/races.cpp
  checks/stops.cpp checks/transactions.cpp checks/undefined_values.cpp
  ptx/origins.cpp ptx/synchronisation.cpp machine/plan.cpp machine/shapes.cpp
  machine/atomics.cpp machine/masks.cpp machine/rows.cpp machine/steadiness.cpp machine/trace.cpp
  checks/comparison.cpp checks/race_report.cpp
  checks/phases.cpp checks/releases.cpp checks/shadow.cpp
  profile/course.cpp profile/profiler.cpp
  runtime/simulator.cpp)
# Loops over lanes must become vector code, and every rounding must be the one that PTX asks for.
target_compile_options(parlabs_gpusim PRIVATE
  -ftree-vectorize "-specs=${CMAKE_CURRENT_SOURCE_DIR}/lane_loops.specs"
  -fno-trapping-math -fno-math-errno -ffp-contract=off -fno-semantic-interposition)

# The CUDA runtime calls, and the driver's model.
parlabs_add_runtime(cuda_runtime
  runtime/allocation_calls.cpp runtime/calls.cpp runtime/context.cpp runtime/copy_calls.cpp
  runtime/costs.cpp runtime/device_calls.cpp runtime/error_calls.cpp runtime/fat_binary.cpp
  runtime/faults.cpp runtime/images.cpp runtime/kernel_calls.cpp runtime/launch_calls.cpp
  runtime/profiling.cpp
  runtime/property_calls.cpp runtime/session.cpp runtime/stream_calls.cpp runtime/unfinished.cpp)
parlabs_add_runtime(cuda_model runtime/model.cpp)

# A tree that ships has no tests/ or bench/ folders.
if(PARLABS_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests")
  add_subdirectory(tests)
  if(PARLABS_NVCC)
    add_subdirectory(bench)
  endif()
endif()
