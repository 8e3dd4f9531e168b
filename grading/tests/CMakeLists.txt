# What a test links to grade a snippet. The judge's objects go with it.
add_library(parlabs_harness STATIC harness.cpp)
target_link_libraries(parlabs_harness PUBLIC parlabs_judge GTest::gmock)

parlabs_add_tests(judge_tests
  SOURCES answers_test.cpp bad_submissions_test.cpp cache_test.cpp diagnostics_test.cpp
          expect_test.cpp lab_test.cpp process_test.cpp scoring_test.cpp
  LIBRARIES parlabs_harness)

# These run the launcher, CMake, CTest and the parlabs program, as users do.
parlabs_add_tests(command_tests
  SOURCES commands.cpp cli_test.cpp ctest_test.cpp launcher_test.cpp sandbox_test.cpp
  LIBRARIES parlabs_harness nlohmann_json::nlohmann_json)
