# How a top-level folder becomes a library target.

include(GNUInstallDirs)

# Headers are included as <bezzel/csp/model.hpp> in the tree too, through one link per layer.
set(BEZZEL_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${BEZZEL_INCLUDE_DIR}/bezzel)

function(bezzel_set_warnings target)
  # In a unity build g++ takes each source for a header, and so objects to its anonymous namespace.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${BEZZEL_WERROR}>:-Werror>)
  # GCC 12 warns falsely about overlapping copies inside std::string (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Groups a unity build by first subfolder, so a private name need only be unique within one.
function(bezzel_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(path ${source} ABSOLUTE)
    file(RELATIVE_PATH relative ${CMAKE_CURRENT_SOURCE_DIR} ${path})
    string(REGEX MATCH "^[^/]+/" folder ${relative})
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    # Highway compiles a file once for each instruction set by including it again.
    file(STRINGS ${path} includes_itself REGEX "foreach_target\\.h" LIMIT_COUNT 1)
    if(NOT includes_itself)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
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

  add_library(bezzel_${name} STATIC ${sources})
  add_library(bezzel::${name} ALIAS bezzel_${name})
  set_target_properties(bezzel_${name} PROPERTIES EXPORT_NAME ${name} CXX_EXTENSIONS OFF)
  # So that it can go into a shared library, such as the Python module, at no cost in speed.
  set_target_properties(bezzel_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(bezzel_${name} PRIVATE -fno-semantic-interposition)
  target_compile_features(bezzel_${name} PUBLIC cxx_std_20)
  target_include_directories(bezzel_${name} PUBLIC $<BUILD_INTERFACE:${BEZZEL_INCLUDE_DIR}>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # A project that fetches Bezzel and names no build type still gets a fast solver.
  target_compile_options(bezzel_${name} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
  bezzel_set_warnings(bezzel_${name})
  bezzel_group_sources(bezzel_${name})
endfunction()

function(bezzel_add_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  bezzel_set_warnings(${target})
  bezzel_group_sources(${target})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
endfunction()
