cmake_minimum_required(VERSION 3.22)
project(bezzel VERSION 0.1.0 DESCRIPTION "A constraint-satisfaction framework" LANGUAGES CXX)

option(BEZZEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BEZZEL_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(BEZZEL_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

add_subdirectory(csp)
add_subdirectory(solvers)
add_subdirectory(problems)
add_subdirectory(cli)

if(BEZZEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
