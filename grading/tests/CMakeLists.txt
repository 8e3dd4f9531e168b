# What a test links to grade a snippet. The judge's objects go with it.
add_library(parlabs_harness STATIC harness.cpp)
target_link_libraries(parlabs_harness PUBLIC parlabs_judge GTest::gmock)
