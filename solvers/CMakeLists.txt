bezzel_add_layer(solvers)
target_link_libraries(bezzel_solvers PUBLIC bezzel::csp PRIVATE bezzel::libclp Boost::headers Threads::Threads)

find_package(hwy 1.0 REQUIRED)
target_link_libraries(bezzel_solvers PRIVATE hwy::hwy)

# Only --mpi needs it. In an object file of its own, it is left out of programs that never call it.
set_source_files_properties(parallel/mpi.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  target_compile_definitions(bezzel_solvers PRIVATE BEZZEL_HAS_MPI)
  target_link_libraries(bezzel_solvers PRIVATE MPI::MPI_CXX)
else()
  # Installing Open MPI later makes the next build look again.
  file(GLOB mpi_wrapper CONFIGURE_DEPENDS /usr/bin/mpicxx)
endif()

# A program loads only the shared libraries that it calls, as is the default of Debian's g++.
target_link_options(bezzel_solvers INTERFACE LINKER:--as-needed)
