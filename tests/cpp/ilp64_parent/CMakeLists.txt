# A parent project that uses LAPACK with 64-bit integers, which rbfnet must not call.
cmake_minimum_required(VERSION 3.22...4.1)
project(ilp64_parent LANGUAGES CXX)

set(BLA_SIZEOF_INTEGER 8)
set(LAPACK_LIBRARIES openblas64)
file(WRITE ${PROJECT_BINARY_DIR}/FindLAPACK.cmake
  "set(LAPACK_FOUND TRUE)\nadd_library(LAPACK::LAPACK INTERFACE IMPORTED)\n")
set(CMAKE_MODULE_PATH ${PROJECT_BINARY_DIR})
add_subdirectory(../../.. rbfnet)

get_target_property(libraries rbfnet LINK_LIBRARIES)
if(LAPACK::LAPACK IN_LIST libraries)
  message(FATAL_ERROR "rbfnet links the 64-bit LAPACK")
endif()
