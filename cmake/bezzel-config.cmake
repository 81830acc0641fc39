# find_package(bezzel) gives bezzel::bezzel and each of its layers.
# find_package(bezzel COMPONENTS csp) gives bezzel::csp alone, and needs no library but fmt.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/bezzel-kernel.cmake)

if(NOT "${bezzel_FIND_COMPONENTS}" STREQUAL "csp")
  include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/bezzel-rest.cmake)
endif()
