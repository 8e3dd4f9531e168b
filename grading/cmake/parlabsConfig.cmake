# For find_package(parlabs), with parlabs_DIR set to this folder. An install's package leads here.
include("${CMAKE_CURRENT_LIST_DIR}/parlabs.cmake")
