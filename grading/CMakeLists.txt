# The judge, and the parlabs program around it.

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(PARLABS_TOML11_INCLUDE toml.hpp REQUIRED)
find_library(PARLABS_DW dw REQUIRED)
find_library(PARLABS_ELF elf REQUIRED)
find_library(PARLABS_XXHASH xxhash REQUIRED)
find_library(PARLABS_UTF8PROC utf8proc REQUIRED)

get_property(found_tools GLOBAL PROPERTY parlabs_tools)
file(CONFIGURE OUTPUT found_tools.inc CONTENT "@found_tools@" @ONLY)

# An object library, so that every function that a lab's grader may call is in the program.
file(GLOB judge_sources CONFIGURE_DEPENDS
  checks/*.cpp course/*.cpp models/*.cpp picture/*.cpp process/*.cpp report/*.cpp
  toolchain/*.cpp views/*.cpp)
add_library(parlabs_judge OBJECT ${judge_sources})
target_include_directories(parlabs_judge
  PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}"
  PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(parlabs_judge SYSTEM PRIVATE "${PARLABS_TOML11_INCLUDE}")
target_link_libraries(parlabs_judge
  PUBLIC parlabs_settings fmt::fmt Threads::Threads
         "${PARLABS_DW}" "${PARLABS_ELF}" "${PARLABS_XXHASH}" "${PARLABS_UTF8PROC}" ${CMAKE_DL_LIBS}
  PRIVATE nlohmann_json::nlohmann_json)
# -Og compiles as quickly as -O0. The units that go through a run's data ask for more, below.
target_compile_options(parlabs_judge PRIVATE -Og)
set_source_files_properties(course/toml_parser.cpp PROPERTIES
  COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# What a cluster's launcher starts. It needs none of the judge's libraries, which a node may lack.
add_executable(parlabs_keeper rank/keeper.cpp
  "$<FILTER:$<TARGET_OBJECTS:parlabs_judge>,INCLUDE,/(units/process|process/[a-z_]+|checks/(cores|record_file))[.]cpp>")
target_include_directories(parlabs_keeper PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(parlabs_keeper PRIVATE parlabs_settings Threads::Threads)
set_target_properties(parlabs_keeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PARLABS_BUILD}/lib")
add_dependencies(parlabs_tools parlabs_keeper)

# What instructors use: releases, autograders and batches.
find_package(LibArchive REQUIRED)
find_library(PARLABS_YAML yaml-cpp REQUIRED)
file(GLOB classroom_sources CONFIGURE_DEPENDS classroom/*/*.cpp cli/batch.hpp)
add_library(parlabs_classroom STATIC ${classroom_sources})
set_target_properties(parlabs_classroom PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(parlabs_classroom PUBLIC parlabs_judge nlohmann_json::nlohmann_json
  LibArchive::LibArchive "${PARLABS_YAML}")
target_compile_options(parlabs_classroom PRIVATE -Og)

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(parlabs ${command_sources})
target_link_libraries(parlabs PRIVATE parlabs_classroom parlabs_judge CLI11::CLI11)
target_compile_options(parlabs PRIVATE -Og)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/bench")  # a release has none
  target_compile_definitions(parlabs PRIVATE PARLABS_BENCH)
  if(PARLABS_BENCH OR PARLABS_TESTS)
    file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
    target_sources(parlabs PRIVATE ${bench_sources})
    target_link_libraries(parlabs PRIVATE parlabs_gpusim)
  else()
    target_sources(parlabs PRIVATE bench/unbuilt/bench.cpp)
  endif()
  add_library(parlabs_bench_unbuilt OBJECT EXCLUDE_FROM_ALL bench/unbuilt/bench.cpp)
  target_link_libraries(parlabs_bench_unbuilt PRIVATE parlabs_judge)
  # The benchmark compiles these itself. The targets are for editors and linters.
  add_library(parlabs_bench_messages OBJECT EXCLUDE_FROM_ALL bench/mpi/messages.cpp)
  target_compile_options(parlabs_bench_messages PRIVATE
    -std=c++17 -DOMPI_SKIP_MPICXX "-isystem${PARLABS_MPI_INCLUDE}")
  add_library(parlabs_bench_kernels OBJECT EXCLUDE_FROM_ALL
    bench/openmp/driver.cpp bench/openmp/kernels.cpp bench/solutions/timer.cpp)
  target_compile_options(parlabs_bench_kernels PRIVATE -fopenmp)
  target_include_directories(parlabs_bench_kernels PRIVATE ../labs)
  target_link_libraries(parlabs_bench_kernels PRIVATE parlabs_settings)
endif()
set_target_properties(parlabs PROPERTIES
  ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY "${PARLABS_BUILD}/bin")
add_dependencies(parlabs_tools parlabs)

parlabs_unite(parlabs_judge process "^process/|^checks/(cores|record_file)[.]" OPTIONS -O1)
parlabs_unite(parlabs_judge data "^toolchain/|^checks/(cases|collectives|condense|distribute|\
exchange|expect|graphs|observe|random|wrong_elements)[.]" OPTIONS -O1)
parlabs_unite(parlabs_judge views "^(picture|views)/")
parlabs_unite(parlabs_judge report "^report/|^checks/standing[.]|^course/toml[.]")
parlabs_unite(parlabs_judge models "^(course|models)/|^checks/program_" BUT toml_parser)
parlabs_unite(parlabs_judge checks "^checks/")
parlabs_unite(parlabs_classroom batch "/batch/" BUT "/(ledger|result)[.]")
parlabs_unite(parlabs_classroom classroom .)
parlabs_unite(parlabs cli "^(cli|bench/unbuilt)/" BUT command_line)

if(PARLABS_TESTS)
  add_subdirectory(tests)
endif()
