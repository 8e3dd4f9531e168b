add_subdirectory(gomp)
add_subdirectory(lines)

parlabs_add_runtime(libgomp_model libgomp_model.cpp)

# These define or take over the libraries' functions, so they must not meet those headers.
set(library_calls math_calls.cpp memory_calls.cpp print_calls.cpp time_calls.cpp unsupported.cpp)
set(core
  atomics.cpp clock.cpp controls.cpp deadlock.cpp doacross.cpp ledger.cpp locks.cpp routines.cpp
  scheduler.cpp sharing.cpp task_reductions.cpp tasks.cpp team.cpp thread_storage.cpp
  worksharing.cpp)
parlabs_add_runtime(ompclock ${library_calls} ${core} recorder.cpp)
# The core is one unit, so that the many small steps of an atomic or a lock are inlined, and the
# recorder is not. The second target gives its files commands of their own, for editors and linters.
add_library(parlabs_ompclock_files OBJECT EXCLUDE_FROM_ALL ${core})
target_link_libraries(parlabs_ompclock_files PRIVATE parlabs_settings)
set_target_properties(parlabs_ompclock PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${library_calls} recorder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A vector load of two counters that were just stored singly would stall at every step.
target_compile_options(parlabs_ompclock PRIVATE -fno-semantic-interposition -fno-tree-vectorize)
parlabs_add_runtime(ompclock_model clock_model.cpp)

parlabs_entry_points(libgomp_entry_points "${PARLABS_LIBGOMP}")
parlabs_list_unsupported(parlabs_ompclock ${libgomp_entry_points})

# A tree that ships has no tests/ or bench/ folders.
if(PARLABS_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests")
  parlabs_add_tests(openmp_tests
    SOURCES tests/charges_test.cpp tests/lost_time_test.cpp
            tests/clock_test.cpp tests/constructs_test.cpp tests/libgomp_test.cpp
            tests/loop_test.cpp tests/programs.cpp tests/whole_program_test.cpp
            ../racewatch/tests/races_test.cpp
    LIBRARIES parlabs_commands)
  add_subdirectory(bench)
endif()
