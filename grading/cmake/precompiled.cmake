# Precompiled standard headers, which shorten a first build. Such a header carries its own options
# for making code, so only targets that have the same ones may share it.

set(parlabs_headers <algorithm> <array> <functional> <map> <memory> <optional> <string>
  <unordered_map> <vector>)

function(parlabs_share_headers owner)
  foreach(name IN LISTS ARGN)
    if(TARGET ${name})
      target_precompile_headers(${name} REUSE_FROM ${owner})
    endif()
  endforeach()
endfunction()

target_precompile_headers(parlabs_gpusim PRIVATE ${parlabs_headers} <cmath>)

target_precompile_headers(parlabs_judge PRIVATE ${parlabs_headers} <chrono> <cmath> <filesystem>
  <fstream> <set> <thread> <variant> <fmt/core.h>)
parlabs_share_headers(parlabs_judge parlabs_classroom parlabs)

# Not the libraries that take over functions of the C library, and so must not meet its headers.
target_precompile_headers(parlabs_driver PRIVATE ${parlabs_headers} <atomic> <span> <stdexcept>)
set(parlabs_runtimes
  cuda_runtime gomp_entry_points hybrid hybrid_race_check libgomp_model memory_checks mpi_board
  mpiwatch_open_mpi mpiwatch_open_mpi_model mpiwatch_open_mpi_program mpiwatch_simgrid
  mpiwatch_simgrid_model mpiwatch_simgrid_program ompclock_model racewatch_model readwatch record
  simgrid_entry turns turns_race_check wallclock_gpu wallclock_mpi wallclock_serial whole_program)
list(TRANSFORM parlabs_runtimes PREPEND parlabs_)
parlabs_share_headers(parlabs_driver ${parlabs_runtimes})
