find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

# One test program per folder: tests/solvers/queens/*.cpp make bezzel_test_solvers_queens.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]+$" "")
list(PREPEND folders csp)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  string(MAKE_C_IDENTIFIER bezzel_test_${folder} target)
  bezzel_add_program(${target} ${sources})
  # Test code is cheap to run and dear to optimise.
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE BEZZEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BEZZEL_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${target} PRIVATE bezzel::minizinc GTest::gtest_main hwy::hwy)
  # Tests of the command line also get the runner, and can start the programs: see support/shell.hpp.
  if(folder MATCHES "^(cross/)?cli")
    target_link_libraries(${target} PRIVATE bezzel::runner)
    add_dependencies(${target} bezzel)
  endif()
  # All share the headers that the smallest has compiled. Parsing them is half of a test's build.
  if(folder STREQUAL "csp")
    target_precompile_headers(${target} PRIVATE <gtest/gtest.h> <filesystem> <fmt/format.h>)
  else()
    target_precompile_headers(${target} REUSE_FROM bezzel_test_csp)
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endforeach()

find_package(Python3 3.10 REQUIRED)
add_test(NAME Docs.ExamplesAreTrue
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs/check_docs.py ${PROJECT_BINARY_DIR})

# A program outside the tree, with commands that misbehave in the ways that the runner must survive.
bezzel_add_program(runner_probe cli/runner/probe/probe.cpp)
target_link_libraries(runner_probe PRIVATE bezzel::runner)
add_dependencies(bezzel_test_cli_runner runner_probe)
include(fuzz/Fuzz.cmake)
