bezzel_add_layer(solvers)
target_link_libraries(bezzel_solvers PUBLIC bezzel::csp PRIVATE bezzel::libclp Boost::headers Threads::Threads)

find_package(hwy 1.0 REQUIRED)
target_link_libraries(bezzel_solvers PRIVATE hwy::hwy)

# Only --mpi needs it.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  target_compile_definitions(bezzel_solvers PRIVATE BEZZEL_HAS_MPI)
  target_link_libraries(bezzel_solvers PRIVATE MPI::MPI_CXX)
else()
  # Installing Open MPI later makes the next build look again.
  file(GLOB mpi_wrapper CONFIGURE_DEPENDS /usr/bin/mpicxx)
endif()
