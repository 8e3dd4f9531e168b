parlabs_add_runtime(gomp_entry_points tasks.cpp unsupported.cpp worksharing.cpp)

# parlabs_entry_points(<variable> <library>) lists a library's GOMP_* and omp_* functions for C.
function(parlabs_entry_points variable library)
  execute_process(COMMAND "${CMAKE_NM}" -D --defined-only "${library}"
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TW] (GOMP|omp)_[a-z0-9_]*[a-z0-9]@@" names "${symbols}")
  list(TRANSFORM names REPLACE " . (.*)@@" "\\1")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()

# parlabs_list_unsupported(<target> <names>) writes the target's "unsupported_entry_points.inc".
function(parlabs_list_unsupported target)
  list(TRANSFORM ARGN REPLACE ".+" "UNSUPPORTED(\\0)\n")
  list(JOIN ARGN "" lines)
  file(CONFIGURE OUTPUT unsupported_entry_points.inc CONTENT "${lines}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
