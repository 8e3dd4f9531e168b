# The driver's models for real, uninstrumented runs.
parlabs_add_runtime(wallclock_openmp stopwatch.cpp openmp_model.cpp)
target_compile_options(parlabs_wallclock_openmp PRIVATE -fopenmp)

if(PARLABS_MPI_INCLUDE)
  parlabs_add_runtime(wallclock_mpi stopwatch.cpp mpi_model.cpp)
  target_include_directories(parlabs_wallclock_mpi SYSTEM PRIVATE "${PARLABS_MPI_INCLUDE}")
  target_compile_definitions(parlabs_wallclock_mpi PRIVATE OMPI_SKIP_MPICXX)
endif()

parlabs_add_tests(wall_clock_tests SOURCES tests/wall_clock_test.cpp LIBRARIES parlabs_harness)
