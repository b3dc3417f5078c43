if(APPLE)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libomp /usr/local/opt/libomp)  # Homebrew does not link it in.
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)

# What code that includes the internal headers needs: the library, the bindings and the tests.
function(rbfnet_use_internals target)
  set(cpp ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_include_directories(${target} PRIVATE ${cpp}/src)
  target_include_directories(${target} SYSTEM PRIVATE
    ${cpp}/third_party/eigen ${cpp}/third_party/highway ${cpp}/third_party/nanoflann)
  # Renaming Eigen's namespace keeps the linker from merging it with an embedder's copy.
  target_compile_definitions(${target} PRIVATE Eigen=RbfnetEigen EIGEN_DONT_PARALLELIZE NOMINMAX)
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj /permissive- /utf-8 /Zc:preprocessor)
  else()
    # Fused multiply-adds are written out, so that one row and a batch round alike.
    target_compile_options(${target} PRIVATE -Wall -Wextra -ffp-contract=off)
  endif()
endfunction()

# Parsing these headers is most of an unoptimised compilation. A compiler cache does better without this.
function(rbfnet_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE <Eigen/Core> <chrono> <functional> <sstream> <variant> ${ARGN})
  endif()
endfunction()

function(rbfnet_compile_as_library target)
  rbfnet_use_internals(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_link_libraries(${target} PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_SCAN_FOR_MODULES OFF)
endfunction()

# Everything but a BLAS provider. The bindings add SciPy's, and the library one of its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/blas/providers/")
add_library(rbfnet_core OBJECT ${sources})
rbfnet_compile_as_library(rbfnet_core)
rbfnet_precompile(rbfnet_core)
list(FILTER sources INCLUDE REGEX "/compute/simd/")  # These must not see Eigen.
set_source_files_properties(${sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

if(NOT RBFNET_LIBRARY)
  return()
endif()

add_library(rbfnet STATIC $<TARGET_OBJECTS:rbfnet_core>)
add_library(rbfnet::rbfnet ALIAS rbfnet)
rbfnet_compile_as_library(rbfnet)

# The calls pass 32-bit integers. A parent project's 64-bit LAPACK may have the same symbols, so linking
# a second one beside it would not help.
if(RBFNET_LAPACK AND (BLA_SIZEOF_INTEGER EQUAL 8 OR "${BLA_VENDOR};$ENV{BLA_VENDOR}" MATCHES "ilp"))
  message(STATUS "rbfnet: cannot call the LAPACK with 64-bit integers that this project asks for")
  set(RBFNET_LAPACK OFF)
endif()
if(RBFNET_LAPACK)
  find_package(LAPACK)
endif()
if(RBFNET_LAPACK AND LAPACK_FOUND)
  set(RBFNET_LINKS_LAPACK ON)
  target_sources(rbfnet PRIVATE src/compute/blas/providers/system.cpp)
  target_link_libraries(rbfnet PRIVATE LAPACK::LAPACK)
  if(LAPACK_LIBRARIES MATCHES "openblas")
    set_source_files_properties(src/compute/blas/providers/system.cpp PROPERTIES COMPILE_DEFINITIONS RBFNET_OPENBLAS)
  endif()
else()
  set(RBFNET_LINKS_LAPACK OFF)
  message(STATUS "rbfnet: no LAPACK, so fits use Eigen and are several times slower")
  target_sources(rbfnet PRIVATE src/compute/blas/providers/eigen.cpp)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME cpp)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rbfnet)
configure_file(cmake/rbfnetConfig.cmake.in rbfnetConfig.cmake @ONLY)
write_basic_package_version_file(rbfnetConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS rbfnet EXPORT rbfnetTargets)
install(DIRECTORY include/ DESTINATION include)
install(EXPORT rbfnetTargets NAMESPACE rbfnet:: DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rbfnetConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/rbfnetConfigVersion.cmake
  DESTINATION ${package_dir})
