# Lets `ctest` run in a source folder, by handing over to the build folder that belongs to it.

# Configures the course's build folder if there is none, or if it was made in another place.
function(parlabs_set_up top built)
  if(EXISTS "${top}/build/CTestTestfile.cmake" AND EXISTS "${top}/build/CMakeCache.txt")
    file(STRINGS "${top}/build/CMakeCache.txt" home REGEX "^CMAKE_HOME_DIRECTORY:" ENCODING UTF-8)
    string(REGEX REPLACE "^[^=]*=" "" home "${home}")
    file(REAL_PATH "${home}" home)
  endif()
  set(failed 0)
  if(NOT "${home}" STREQUAL "${top}")
    execute_process(COMMAND sh "${top}/grading/setup/configure" default "${top}/build" --check grade
      RESULT_VARIABLE failed)
  endif()
  if(NOT failed AND NOT EXISTS "${built}/CTestTestfile.cmake")  # a lab that is new to the course
    execute_process(COMMAND sh "${top}/grading/setup/refresh" "${top}/build")
  endif()
endfunction()

# parlabs_forward(CTestTestfile.cmake | CTestCustom.cmake), from the file of that name.
macro(parlabs_forward file)
  # CTest reads both files from their own folder, but sets no variable that names it.
  execute_process(COMMAND pwd -P OUTPUT_VARIABLE here OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(top "${here}")
  set(built "${here}/build")
  if(NOT EXISTS "${built}/CTestTestfile.cmake" AND EXISTS "${here}/lab.toml")
    get_filename_component(name "${here}" NAME)
    get_filename_component(top "${here}/../.." ABSOLUTE)
    set(built "${top}/build/labs/${name}")
  endif()
  if("${file}" STREQUAL "CTestCustom.cmake")  # which CTest reads first
    if(NOT EXISTS "${top}/lab.toml")
      parlabs_set_up("${top}" "${built}")
    endif()
    if(EXISTS "${built}/CTestTestfile.cmake")
      include("${built}/${file}" OPTIONAL)
    endif()
  elseif(EXISTS "${built}/${file}")
    subdirs("${built}")
  elseif(EXISTS "${top}/build/${file}")
    message(FATAL_ERROR "This lab is not one of the course's. Put it in labs/, or name it in "
                        "private_labs in course.toml.\n")
  else()
    message(FATAL_ERROR "parlabs is not set up, for the reason above.\n")
  endif()
endmacro()
