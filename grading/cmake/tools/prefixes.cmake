# The folders outside /usr and /opt that hold tools, such as a conda environment or a cluster's
# own MPI. A sandbox keeps them readable.
function(parlabs_find_prefixes)
  set(prefixes)
  foreach(tool IN ITEMS CMAKE_CXX_COMPILER PARLABS_NVCC PARLABS_CLANG PARLABS_MPIRUN PARLABS_LIBMPI
                        PARLABS_LIBSIMGRID PARLABS_LIBOMP PARLABS_BOOST_CONTEXT)
    if(NOT ${tool})
      continue()
    endif()
    file(REAL_PATH "${${tool}}" real)
    foreach(file IN ITEMS "${${tool}}" "${real}")
      if(file MATCHES "^/(usr|opt)/" OR NOT file MATCHES "^(/.+)/(bin|lib|lib64)/")
        continue()
      endif()
      set(prefix "${CMAKE_MATCH_1}")
      # A home folder holds more than tools.
      cmake_path(IS_PREFIX prefix "$ENV{HOME}" holds_home)
      if(holds_home OR prefix STREQUAL "$ENV{HOME}/.local")
        list(APPEND prefixes "${prefix}/bin" "${prefix}/include" "${prefix}/lib" "${prefix}/lib64"
          "${prefix}/libexec" "${prefix}/share/openmpi")
      else()
        list(APPEND prefixes "${prefix}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES prefixes)
  parlabs_set_tool(prefixes ${prefixes})
endfunction()

parlabs_find_prefixes()
