# The solver configuration that makes `minizinc --solver bezzel` work: one for the build tree, and
# one that is installed beside the solver library, with paths relative to itself.

set(bezzel_flatzinc_dir ${PROJECT_SOURCE_DIR}/problems/flatzinc)

set(BEZZEL_MSC_PROGRAM ${PROJECT_BINARY_DIR}/bezzel)
set(BEZZEL_MSC_LIBRARY ${bezzel_flatzinc_dir}/mznlib)
configure_file(${bezzel_flatzinc_dir}/bezzel.msc.in ${PROJECT_BINARY_DIR}/bezzel.msc @ONLY)

file(RELATIVE_PATH BEZZEL_MSC_PROGRAM ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers
     ${CMAKE_INSTALL_FULL_BINDIR}/bezzel)
set(BEZZEL_MSC_LIBRARY ../bezzel)
configure_file(${bezzel_flatzinc_dir}/bezzel.msc.in ${PROJECT_BINARY_DIR}/to_install/bezzel.msc @ONLY)

install(FILES ${PROJECT_BINARY_DIR}/to_install/bezzel.msc
        DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/solvers)
install(DIRECTORY ${bezzel_flatzinc_dir}/mznlib/ DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/bezzel)
