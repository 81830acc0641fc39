bezzel_add_layer(solvers)
target_link_libraries(bezzel_solvers PUBLIC bezzel::csp PRIVATE Boost::headers Threads::Threads)

# Highway's headers alone: simd.hpp says why.
find_path(BEZZEL_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
target_include_directories(bezzel_solvers SYSTEM PRIVATE ${BEZZEL_HIGHWAY_INCLUDE_DIR})

# Only the header is needed, and only for --mpi: parallel/mpi.cpp opens the library at run time.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  target_include_directories(bezzel_solvers SYSTEM PRIVATE ${MPI_CXX_INCLUDE_DIRS})
  target_link_libraries(bezzel_solvers PRIVATE ${CMAKE_DL_LIBS})
else()
  # Installing Open MPI later makes the next build look again.
  file(GLOB mpi_wrapper CONFIGURE_DEPENDS /usr/bin/mpicxx)
endif()
