# How a top-level folder becomes a library target.

include(GNUInstallDirs)

# Headers are included as <bezzel/csp/model.hpp> in the tree too, through one link per layer.
set(BEZZEL_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${BEZZEL_INCLUDE_DIR}/bezzel)

function(bezzel_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${BEZZEL_WERROR}>:-Werror>)
  # GCC 12 warns falsely about overlapping copies inside std::string (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Makes the library bezzel::<name> from every source below the current folder, less EXCLUDE (a regex).
function(bezzel_add_layer name)
  cmake_parse_arguments(ARG "" "EXCLUDE" "" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${BEZZEL_INCLUDE_DIR}/bezzel/${folder} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCLUDE})
  endif()
  if(NOT sources)
    return()
  endif()

  add_library(bezzel_${name} STATIC ${sources})
  add_library(bezzel::${name} ALIAS bezzel_${name})
  set_target_properties(bezzel_${name} PROPERTIES EXPORT_NAME ${name} CXX_EXTENSIONS OFF)
  target_compile_features(bezzel_${name} PUBLIC cxx_std_20)
  target_include_directories(bezzel_${name} PUBLIC $<BUILD_INTERFACE:${BEZZEL_INCLUDE_DIR}>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  bezzel_set_warnings(bezzel_${name})
endfunction()

function(bezzel_add_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  bezzel_set_warnings(${target})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
endfunction()
