bezzel_add_layer(solvers)
target_link_libraries(bezzel_solvers PUBLIC bezzel::csp
                      PRIVATE Boost::headers hwy::hwy hwy::hwy_contrib Threads::Threads)
