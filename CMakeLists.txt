cmake_minimum_required(VERSION 3.22)
project(bezzel VERSION 0.1.0 DESCRIPTION "A constraint-satisfaction framework" LANGUAGES CXX)

option(BEZZEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BEZZEL_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(BEZZEL_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(BEZZEL_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Each folder compiles as one unit, which makes a first build several times faster.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

add_subdirectory(csp)
add_subdirectory(solvers)
add_subdirectory(problems)
add_subdirectory(minizinc)
add_subdirectory(cli)

add_library(bezzel_all INTERFACE)
add_library(bezzel::bezzel ALIAS bezzel_all)
set_target_properties(bezzel_all PROPERTIES EXPORT_NAME bezzel)
target_link_libraries(bezzel_all INTERFACE bezzel::runner)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/bezzel.hpp ${BEZZEL_INCLUDE_DIR}/bezzel/bezzel.hpp SYMBOLIC)

if(BEZZEL_INSTALL)
  include(cmake/Install.cmake)
endif()
if(BEZZEL_BUILD_EXAMPLES OR BEZZEL_BUILD_TESTS)
  add_subdirectory(examples)
endif()
if(BEZZEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
