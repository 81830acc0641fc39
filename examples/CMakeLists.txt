# Each .cpp file is one program. This folder also builds alone, against an installed Bezzel.
cmake_minimum_required(VERSION 3.22)
project(bezzel_examples LANGUAGES CXX)

if(NOT TARGET bezzel::bezzel)
  find_package(bezzel REQUIRED)
endif()

add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE bezzel::bezzel)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} UNITY_BUILD OFF)
  add_dependencies(examples example_${name})
  if(COMMAND bezzel_set_warnings)
    bezzel_set_warnings(example_${name})
    # The work is done in the library, so optimising an example would only slow the build.
    target_compile_options(example_${name} PRIVATE -O0)
  endif()
endforeach()
