find_package(Boost 1.74 REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

bezzel_add_layer(solvers)
if(TARGET bezzel_solvers)
  target_link_libraries(bezzel_solvers PUBLIC bezzel::csp PRIVATE Boost::headers hwy::hwy hwy::hwy_contrib Threads::Threads)
endif()
