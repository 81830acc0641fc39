# Loading the shared C++ library takes half the time of a small job. So where the system allows it,
# the program carries that library, and the two others that would load it: Boost's and fmt.

option(BEZZEL_FAST_START "Link the C++ libraries into the program" ON)
if(NOT BEZZEL_FAST_START OR CMAKE_CXX_FLAGS MATCHES "sanitize" OR NOT fmt_VERSION MATCHES "^9\\.")
  return()
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ BEZZEL_HAS_STATIC_LIBSTDCXX)
find_library(BEZZEL_STATIC_PROGRAM_OPTIONS libboost_program_options.a
             PATHS ${Boost_LIBRARY_DIRS} NO_DEFAULT_PATH)
if(BEZZEL_HAS_STATIC_LIBSTDCXX AND BEZZEL_STATIC_PROGRAM_OPTIONS)
  target_sources(bezzel PRIVATE ${CMAKE_CURRENT_LIST_DIR}/static_fmt.cpp)
  target_link_libraries(bezzel PRIVATE ${BEZZEL_STATIC_PROGRAM_OPTIONS})
  target_link_options(bezzel PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()
