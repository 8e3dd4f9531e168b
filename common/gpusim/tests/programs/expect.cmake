# Passes if `parlabs run` finds no error in PROGRAM, and that prints what the .txt beside it holds.
execute_process(COMMAND "${PARLABS}" run "${PROGRAM}"
  OUTPUT_VARIABLE printed ERROR_VARIABLE report RESULT_VARIABLE status)
cmake_path(REPLACE_EXTENSION PROGRAM txt OUTPUT_VARIABLE beside)
file(READ "${beside}" expected)
if(NOT status EQUAL 0 OR NOT printed STREQUAL expected)
  message(NOTICE "${printed}\n${report}\nExpected:\n${expected}")
  message(FATAL_ERROR "${PROGRAM} ended with status ${status}, or printed something else")
endif()
