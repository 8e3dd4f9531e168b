# Passes if `parlabs run` finds no error in PROGRAM, and that prints what the .txt beside it holds.
# A .txt that starts with "unsupported" is the finding that must end the run instead.
execute_process(COMMAND "${PARLABS}" run "${PROGRAM}"
  OUTPUT_VARIABLE printed ERROR_VARIABLE report RESULT_VARIABLE status)
cmake_path(REPLACE_EXTENSION PROGRAM txt OUTPUT_VARIABLE beside)
file(READ "${beside}" expected)
if(expected MATCHES "^unsupported[^\n]*")
  string(FIND "${report}" "${CMAKE_MATCH_0}" place)
  if(status EQUAL 2 AND place GREATER_EQUAL 0)
    return()
  endif()
elseif(status EQUAL 0 AND printed STREQUAL expected)
  return()
endif()
message(NOTICE "${printed}\n${report}\nExpected:\n${expected}")
message(FATAL_ERROR "${PROGRAM} ended with status ${status}, not as expected")
