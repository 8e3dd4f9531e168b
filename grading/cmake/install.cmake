# `cmake --install` and CPack. The program finds the rest from where it lies, so the layout is fixed.

if(PARLABS_INSTALLED_PROGRAM)
  install(CODE "message(FATAL_ERROR [==[This folder builds nothing, since it uses the installed \
${PARLABS_INSTALLED_PROGRAM}. Set PARLABS_INSTALLED to nothing, and configure it again.]==])")
  return()
endif()

# First, so that a refusal leaves nothing installed.
configure_file("${CMAKE_CURRENT_LIST_DIR}/install_course.cmake.in" install_course.cmake @ONLY)
install(SCRIPT "${CMAKE_BINARY_DIR}/install_course.cmake")

set_target_properties(parlabs PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS parlabs RUNTIME DESTINATION bin)
install(DIRECTORY "${PARLABS_BUILD}/lib/" DESTINATION lib/parlabs)

file(CONFIGURE OUTPUT package/parlabsConfig.cmake @ONLY CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/../../../share/parlabs/grading/cmake/parlabs.cmake")
]])
include(CMakePackageConfigHelpers)
write_basic_package_version_file(package/parlabsConfigVersion.cmake
  VERSION ${PARLABS_VERSION} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY "${CMAKE_BINARY_DIR}/package/" DESTINATION lib/cmake/parlabs)

# Students' files are compiled where they are graded, so the package needs all that a build needs.
file(STRINGS "${PARLABS_SOURCE}/grading/setup/packages.txt" packages REGEX "^(grade|no-nvcc) ")
list(TRANSFORM packages REPLACE "^[^ ]+ +" "")
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)  # so that another release of the system refuses it
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_PACKAGE_VERSION ${PARLABS_VERSION})
set(CPACK_PACKAGE_CONTACT "The parlabs authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Course of MPI, OpenMP and CUDA labs, and its grader")
set(CPACK_PACKAGE_DESCRIPTION "Checks output, safety and speed alike on any machine, GPU or none.")
set(CPACK_PACKAGE_DIRECTORY "${CMAKE_BINARY_DIR}")
set(CPACK_PACKAGE_FILE_NAME "parlabs-${PARLABS_VERSION}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_GENERATOR TGZ)
find_program(PARLABS_SHLIBDEPS dpkg-shlibdeps)
if(PARLABS_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
# CPack's archive of the sources would hold the solutions and the course file.
file(REMOVE "${CPACK_SOURCE_OUTPUT_CONFIG_FILE}")
