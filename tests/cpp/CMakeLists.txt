file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(rbfnet_tests ${sources})
rbfnet_use_internals(rbfnet_tests)
target_include_directories(rbfnet_tests PRIVATE .)
target_include_directories(rbfnet_tests SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/cpp/third_party/doctest)
target_link_libraries(rbfnet_tests PRIVATE rbfnet::rbfnet)
set_target_properties(rbfnet_tests PROPERTIES CXX_SCAN_FOR_MODULES OFF)
if(NOT MSVC)
  target_compile_options(rbfnet_tests PRIVATE -O0)  # The time goes into compiling them, not running them.
endif()
rbfnet_precompile(rbfnet_tests <doctest/doctest.h> <filesystem>)
set_source_files_properties(main.cpp model/golden.cpp model/model_file.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(model/golden.cpp model/model_file.cpp PROPERTIES
  COMPILE_DEFINITIONS RBFNET_GOLDEN="${PROJECT_SOURCE_DIR}/tests/golden")
# Two halves that take about as long under the sanitizers, where they run side by side.
add_test(NAME unit_tables COMMAND rbfnet_tests --source-file=*tables.cpp)
add_test(NAME unit COMMAND rbfnet_tests --source-file-exclude=*tables.cpp)

# With sanitizers, optimising the unrolled kernels takes 13 times as long as not doing so.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  file(GLOB kernels ${PROJECT_SOURCE_DIR}/cpp/src/compute/simd/*.cpp)
  set_source_files_properties(${kernels} TARGET_DIRECTORY rbfnet_core PROPERTIES COMPILE_OPTIONS -O0)
endif()

# Installs the library, then builds and runs the examples against it as a separate project. They
# are compiled for this processor and the library is not, as an embedder's code may be.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native RBFNET_HAS_MARCH_NATIVE)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
  add_test(NAME install
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${prefix} --component cpp)
  add_test(NAME examples
    COMMAND ${CMAKE_CTEST_COMMAND} -C $<CONFIG>
      --build-and-test ${PROJECT_SOURCE_DIR}/cpp/examples ${CMAKE_CURRENT_BINARY_DIR}/examples
      --build-generator ${CMAKE_GENERATOR} --build-makeprogram ${CMAKE_MAKE_PROGRAM} --build-noclean
      --build-options -DCMAKE_PREFIX_PATH=${prefix}
        -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_BUILD_TYPE=$<CONFIG>
        "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} $<$<BOOL:${RBFNET_HAS_MARCH_NATIVE}>:-march=native>"
      --test-command ${CMAKE_CTEST_COMMAND} -C $<CONFIG> --output-on-failure --no-tests=error)
  add_test(NAME ilp64_parent
    COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/ilp64_parent -B ${CMAKE_CURRENT_BINARY_DIR}/ilp64_parent
      -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)
  set_tests_properties(examples PROPERTIES FIXTURES_REQUIRED installed)
endif()
