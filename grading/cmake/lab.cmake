# What a lab's CMakeLists.txt calls, and the hooks that make a bare `ctest` print the feedback.

# parlabs_add_hooks([<lab folder>]) is for the current build folder.
function(parlabs_add_hooks)
  if(NOT PARLABS_TESTS)
    list(TRANSFORM ARGN REPLACE "(.+)" "\"\\1\"" OUTPUT_VARIABLE quoted_lab)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hooks.cmake.in" CTestCustom.cmake @ONLY)
  endif()
endfunction()

# For editors, debuggers and linters. Grading never uses these: the judge compiles for itself.
add_custom_target(parlabs_labs)
function(parlabs_add_editor_targets id)
  file(GLOB starter starter/*.cpp)
  file(GLOB solution solution/*.cpp)
  set(lab driver.cpp grader.cpp)
  foreach(group IN ITEMS starter solution lab)
    if(${group})
      add_library(${id}_${group} OBJECT EXCLUDE_FROM_ALL ${${group}})
      add_dependencies(parlabs_labs ${id}_${group})
      target_link_libraries(${id}_${group} PRIVATE parlabs_lab_settings)
      target_include_directories(${id}_${group} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
  endforeach()
  set_property(SOURCE ${starter} PROPERTY COMPILE_OPTIONS -Wno-unused-parameter)
  file(READ driver.cpp driver)
  string(REGEX MATCHALL "PART_[A-Z0-9_]+" parts "${driver}")
  target_compile_definitions(${id}_lab PRIVATE ${parts})
  target_include_directories(${id}_lab PRIVATE "${PARLABS_ROOT}/grading")
endfunction()

# Registers the five checks of the lab in the current folder.
function(parlabs_add_lab)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder_name)
  string(REGEX REPLACE "-.*" "" id "${folder_name}")
  if(PARLABS_TESTS)
    parlabs_add_editor_targets(${id})
    add_test(NAME verify.${id} COMMAND parlabs verify "${CMAKE_CURRENT_SOURCE_DIR}")
    return()
  endif()
  foreach(check IN ITEMS build output safety time questions)
    # By path, not by target: ctest may come before the first build, which its hook then does.
    add_test(NAME ${id}.${check} COMMAND
      "${PARLABS_BUILD}/bin/parlabs" ctest-check "${CMAKE_CURRENT_SOURCE_DIR}" --check ${check})
    set_tests_properties(${id}.${check} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK ${id})
  endforeach()
  parlabs_add_hooks("${CMAKE_CURRENT_SOURCE_DIR}")
  parlabs_add_editor_targets(${id})
endfunction()
