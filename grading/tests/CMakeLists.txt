# What a test links to grade a snippet. The judge's objects go with it.
add_library(parlabs_harness STATIC harness.cpp)
target_link_libraries(parlabs_harness PUBLIC parlabs_judge GTest::gmock)

parlabs_add_tests(judge_tests
  SOURCES answers_test.cpp bad_submissions_test.cpp cache_test.cpp diagnostics_test.cpp
          expect_test.cpp lab_test.cpp process_test.cpp scoring_test.cpp
  LIBRARIES parlabs_harness)

# These run the launcher, CMake, CTest and the parlabs program, as users do.
add_library(parlabs_commands STATIC commands.cpp)
target_link_libraries(parlabs_commands PUBLIC parlabs_harness nlohmann_json::nlohmann_json)
target_compile_definitions(parlabs_commands PRIVATE WERROR="${PARLABS_WERROR}")
parlabs_add_tests(command_tests
  SOURCES cli_test.cpp sandbox_test.cpp
  LIBRARIES parlabs_commands)

# Each further folder of tests is one program: <name>_tests for tests/<name>/ and for
# classroom/<name>/tests/.
file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp ../classroom/*/tests/*_test.cpp)
list(TRANSFORM tests REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REGEX REPLACE "/tests$" "" name "${folder}")
  cmake_path(GET name FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  parlabs_add_tests(${name}_tests SOURCES ${sources}
    LIBRARIES parlabs_judge parlabs_classroom parlabs_commands)
endforeach()

set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
  "${CMAKE_CURRENT_SOURCE_DIR}/long_tests.cmake")
