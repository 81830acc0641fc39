find_package(GTest REQUIRED)
include(GoogleTest)

# One test program per folder: tests/queens/*.cpp make bezzel_test_queens.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(target bezzel_test_${folder})
  bezzel_add_program(${target} ${sources})
  # Test code is cheap to run and dear to optimise.
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE bezzel::minizinc GTest::gtest_main)
  # The folders cli and cli_* also get the runner, and can start the programs: see support/shell.hpp.
  if(folder MATCHES "^cli")
    target_link_libraries(${target} PRIVATE bezzel::runner)
    target_compile_definitions(${target} PRIVATE BEZZEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 BEZZEL_BUILD_DIR="${PROJECT_BINARY_DIR}")
    add_dependencies(${target} bezzel)
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endforeach()

find_package(Python3 3.10 REQUIRED)
add_test(NAME Docs.ExamplesAreTrue
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs/check_docs.py ${PROJECT_BINARY_DIR})

# A program outside the tree, with commands that misbehave in the ways that the runner must survive.
bezzel_add_program(runner_probe cli/probe/probe.cpp)
target_link_libraries(runner_probe PRIVATE bezzel::runner)
add_dependencies(bezzel_test_cli runner_probe)
include(fuzz/Fuzz.cmake)
