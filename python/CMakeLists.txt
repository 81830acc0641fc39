find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${BEZZEL_INCLUDE_DIR}/bezzel/python SYMBOLIC)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(python PRIVATE bezzel::runner)
bezzel_set_warnings(python)
bezzel_group_sources(python)

# The package is importable from this folder of the build tree.
set(package ${CMAKE_CURRENT_BINARY_DIR}/bezzel)
set_target_properties(python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} bezzel/*.py bezzel/*.pyi bezzel/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${file} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS python LIBRARY DESTINATION bezzel COMPONENT python)
endif()
