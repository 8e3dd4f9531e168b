# Where an installed parlabs has these very tools, a script that runs it takes the program's place.

function(parlabs_use_installed)
  execute_process(COMMAND sh "${PARLABS_SOURCE}/grading/setup/installed"
    OUTPUT_VARIABLE program OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(program OR PARLABS_INSTALLED_PROGRAM)
    file(REMOVE "${PARLABS_PROGRAM}")
  endif()
  set(PARLABS_INSTALLED_PROGRAM "${program}" CACHE INTERNAL "")
  if(NOT program)
    return()
  endif()
  message(STATUS "Using the installed ${program}")
  string(REPLACE "'" "'\\''" program "${program}")
  string(REPLACE "'" "'\\''" course "${PARLABS_COURSE}")
  string(REPLACE "'" "'\\''" build "${PARLABS_BUILD}")
  file(WRITE "${PARLABS_PROGRAM}" "#!/bin/sh
[ -n \"$PARLABS_COURSE\" ] || export PARLABS_COURSE='${course}'
export PARLABS_BUILD='${build}'
exec '${program}' \"$@\"
")
  file(CHMOD "${PARLABS_PROGRAM}" PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

parlabs_use_installed()
