# The MPI watch. The board knows no MPI. The calls are compiled for each library, since the two
# share an interface but no binary layout. Each library is one unit, which compiles far faster.

# Editors and linters need a command for each file, which the target <name>_files gives them.
function(parlabs_add_unity_runtime name)
  parlabs_add_runtime(${name} ${ARGN})
  set_target_properties(parlabs_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_library(parlabs_${name}_files OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(parlabs_${name}_files PRIVATE parlabs_${name})
endfunction()

parlabs_add_unity_runtime(mpi_board
  board/agreement.cpp board/arena.cpp board/board.cpp board/deadlock.cpp board/mailbox.cpp
  board/place.cpp board/signature.cpp)

# Builds mpiwatch_<library>, with a _model for a lab's driver and a _program for a whole program.
function(parlabs_add_mpiwatch library)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDES;SOURCES")
  parlabs_add_unity_runtime(mpiwatch_${library} ${arg_SOURCES}
    calls/attached_buffer.cpp calls/buffer.cpp calls/call.cpp calls/claims.cpp calls/collective.cpp
    calls/collective_calls.cpp calls/communicators.cpp calls/completion.cpp calls/costs.cpp
    calls/datatypes.cpp calls/messages.cpp calls/operators.cpp calls/phase.cpp
    calls/point_to_point.cpp calls/pointee.cpp calls/polling.cpp calls/repetition.cpp
    calls/requests.cpp calls/session.cpp calls/unchecked.cpp calls/variables.cpp)
  target_include_directories(parlabs_mpiwatch_${library} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_definitions(parlabs_mpiwatch_${library} PUBLIC OMPI_SKIP_MPICXX)
  parlabs_add_runtime(mpiwatch_${library}_model driver_model.cpp)
  target_link_libraries(parlabs_mpiwatch_${library}_model PRIVATE parlabs_mpiwatch_${library})
  parlabs_add_runtime(mpiwatch_${library}_program own_start.cpp program_model.cpp)
  target_link_libraries(parlabs_mpiwatch_${library}_program PRIVATE parlabs_mpiwatch_${library})
endfunction()

if(PARLABS_MPI_INCLUDE)
  parlabs_add_mpiwatch(open_mpi INCLUDES "${PARLABS_MPI_INCLUDE}" SOURCES transport/open_mpi.cpp)
  add_library(parlabs_loopback MODULE loopback.cpp)
  target_link_libraries(parlabs_loopback PRIVATE parlabs_settings)
  set_target_properties(parlabs_loopback PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PARLABS_BUILD}/lib")
  add_dependencies(parlabs_tools parlabs_loopback)
endif()
if(PARLABS_SIMGRID_INCLUDE)
  parlabs_add_mpiwatch(simgrid
    INCLUDES "${CMAKE_CURRENT_SOURCE_DIR}/transport/include" "${PARLABS_SIMGRID_INCLUDE}"
    SOURCES transport/simgrid.cpp transport/simgrid_cluster.cpp transport/simgrid_collectives.cpp
            transport/simgrid_copy.cpp transport/simgrid_faults.cpp transport/simgrid_idling.cpp
            transport/simgrid_datatypes.cpp transport/simgrid_grids.cpp transport/simgrid_journal.cpp
            transport/simgrid_mends.cpp)
  parlabs_add_runtime(simgrid_libc transport/simgrid_libc/process.cpp
    transport/simgrid_libc/streams.cpp transport/simgrid_libc/time.cpp)
  target_link_libraries(parlabs_simgrid_libc PRIVATE parlabs_mpiwatch_simgrid)
  # Each rank loads a copy of the program, and should have few names to look up.
  foreach(library IN ITEMS mpi_board mpiwatch_simgrid simgrid_libc)
    target_compile_options(parlabs_${library} PRIVATE -fvisibility=hidden)
  endforeach()
  parlabs_add_runtime(simgrid_entry
    simgrid_entry.cpp ../driver/dry_run.cpp ../driver/whole_program.cpp)
endif()

# The board's tests stand in for the record, and so link nothing else.
parlabs_add_tests(mpi_board_tests SOURCES tests/board_test.cpp LIBRARIES parlabs_mpi_board)
parlabs_add_tests(mpi_tests
  SOURCES tests/clock_test.cpp tests/mistakes_test.cpp tests/programs.cpp
          tests/right_programs.cpp tests/right_programs_test.cpp
  LIBRARIES parlabs_harness)
