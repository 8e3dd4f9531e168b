# Compiles the tools' files many at a time. A file by itself spends most of its time on the same
# headers and templates as its neighbours. The files of one unit must not share a private name,
# and no unit may take more memory to compile than grading/setup/jobs allows for.

# parlabs_unite(<target> <unit> <pattern> [BUT <pattern>] [OPTIONS <flags>]) replaces the target's
# remaining files whose paths match with one file, which includes them.
function(parlabs_unite target unit pattern)
  if(NOT PARLABS_UNITS OR NOT TARGET ${target})
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 3 arg "" BUT OPTIONS)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  set(includes)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE file)
    # As an #include names it, which is the same in every copy, so that a compiler cache finds it.
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PARLABS_SOURCE}" OUTPUT_VARIABLE path)
    if(NOT path MATCHES "^(common|grading)/(.*[.]cpp)$")
      continue()
    endif()
    set(path "${CMAKE_MATCH_2}")
    if(path MATCHES "${pattern}" AND NOT (arg_BUT AND path MATCHES "${arg_BUT}"))
      string(APPEND includes "#include \"${path}\"\n")
      list(REMOVE_ITEM sources "${source}")
      parlabs_keep_command(${target} "${file}")
    endif()
  endforeach()
  if(includes)
    set(file "${PARLABS_BUILD}/units/${unit}.cpp")
    file(CONFIGURE OUTPUT "${file}" CONTENT "${includes}" @ONLY)
    if(arg_OPTIONS)
      set_source_files_properties("${file}" TARGET_DIRECTORY ${target} PROPERTIES
        COMPILE_OPTIONS "${arg_OPTIONS}" SKIP_PRECOMPILE_HEADERS ON)
    endif()
    set_property(TARGET ${target} PROPERTY SOURCES ${sources} "${file}")
  endif()
endfunction()

# Editors and linters need a command for each file, which <target>_files gives them.
function(parlabs_keep_command target file)
  if(NOT TARGET ${target}_files)
    add_library(${target}_files OBJECT EXCLUDE_FROM_ALL)
    foreach(setting IN ITEMS
        INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES)
      get_property(value TARGET ${target} PROPERTY ${setting})
      set_property(TARGET ${target}_files PROPERTY ${setting} "${value}")
    endforeach()
  endif()
  target_sources(${target}_files PRIVATE "${file}")
endfunction()
