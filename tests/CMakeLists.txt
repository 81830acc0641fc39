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
  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Test code is cheap to run and dear to optimise.
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE bezzel::csp $<TARGET_NAME_IF_EXISTS:bezzel_solvers>
                        $<TARGET_NAME_IF_EXISTS:bezzel_problems> GTest::gtest_main)
  bezzel_set_warnings(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endforeach()
