bezzel_add_layer(minizinc)
target_link_libraries(bezzel_minizinc PUBLIC bezzel::solvers bezzel::problems PRIVATE Boost::headers)

# The solver configuration that makes `minizinc --solver bezzel` work: one for the build tree, and
# one that is installed beside the solver library, with paths relative to itself.

set(BEZZEL_MSC_PROGRAM ${PROJECT_BINARY_DIR}/bezzel)
set(BEZZEL_MSC_LIBRARY ${CMAKE_CURRENT_SOURCE_DIR}/mznlib)
configure_file(bezzel.msc.in ${PROJECT_BINARY_DIR}/bezzel.msc @ONLY)

file(RELATIVE_PATH BEZZEL_MSC_PROGRAM ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers
     ${CMAKE_INSTALL_FULL_BINDIR}/bezzel)
set(BEZZEL_MSC_LIBRARY ../bezzel)
configure_file(bezzel.msc.in ${PROJECT_BINARY_DIR}/to_install/bezzel.msc @ONLY)

install(FILES ${PROJECT_BINARY_DIR}/to_install/bezzel.msc
        DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/solvers)
install(DIRECTORY mznlib/ DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/bezzel)
